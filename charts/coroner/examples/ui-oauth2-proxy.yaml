# The web page behind oauth2-proxy, which signs people in and passes on their ID token. docs/tasks/ui.md shows how to
# make the Secret. The API server must trust the same issuer and client ID.
ui:
  enabled: true
  ingress:
    enabled: true
    host: coroner.example.com
    tlsSecretName: coroner-tls
  proxy:
    image: quay.io/oauth2-proxy/oauth2-proxy:v7.15.1
    args:
      - --http-address=0.0.0.0:4180
      - --upstream=http://127.0.0.1:8080
      - --provider=oidc
      - --pass-authorization-header
      - --code-challenge-method=S256
      - --skip-provider-button
      # Anyone may sign in, since the cluster's RBAC decides what they see.
      - --email-domain=*
      # Shorter than the life of an ID token.
      - --cookie-refresh=4m
      - --cookie-samesite=lax
    envFrom:
      - secretRef: {name: coroner-sign-in}
    ports:
      - {name: proxy, containerPort: 4180}
    readinessProbe:
      httpGet: {path: /ping, port: proxy}
    resources:
      requests: {cpu: 10m, memory: 32Mi}
      limits: {memory: 128Mi}
