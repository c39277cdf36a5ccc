# The other side was reached, and one of the two does not trust or serve the other.
- name: certificate
  cause: TlsFailure
  priority: 68
  match:
    - '(?P<problem>x509: [^"]{5,140})'
    - '(?P<problem>unable to (?:get local issuer|verify the first) certificate|self[ -]signed certificate(?: in certificate chain)?|certificate (?:has |is )?expired|PKIX path \w+ failed)'
    - 'certificate[ _]verify[ _]failed(?:: (?P<problem>[a-z -]{5,60}))?'
    - 'unable to find valid certification path|SSL certificate problem|server certificate verification failed|invalid peer certificate|remote certificate (?:is invalid|was rejected)|failed to verify certificate|certificate signed by unknown'
    - 'CERT_HAS_EXPIRED|SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|ERR_TLS_CERT_ALTNAME_INVALID|No subject alternative (?:DNS )?names?|SSLPeerUnverifiedException|CertificateException|UnknownIssuer|trustAnchors parameter must be non-empty'
    - 'does not match certificate|hostname .{1,80} doesn.t match|certificate is not (?:yet )?valid|CERT_UNTRUSTED|UNABLE_TO_GET_ISSUER'
  unless: ['(?:generat|creat|using)\w* (?:a )?(?:new )?self|TLS handshake error from']
  summary: 'A TLS certificate was rejected[ for {address}][: {problem}].'
  suggestions:
    - Give the program the CA that signed the certificate (slim images lack even the public ones), connect by a name that the certificate lists, or renew it.
  examples:
    - 'Exception in thread "main" javax.net.ssl.SSLHandshakeException: PKIX path building failed'

- name: tls-handshake
  cause: TlsFailure
  priority: 62
  confidence: Medium
  match:
    - 'SSLHandshakeException|\bSSL(?:Error|Exception)\b|wrong[ _]version[ _]number|SSL routines|SSL connection could not be established|(?:SSL|TLS) handshake (?:failed|failure)|handshake[ _]failure|SSL_connect'
    - '\btls: (?:bad|unknown|first record|protocol version|certificate required|private key|failed to (?:find|parse)|oversized)|HTTP response to HTTPS client|server does not support SSL|SSL is not enabled on the server'
    - '(?:SSL|TLS) (?:connection )?is required|insecure transport are prohibited|no encryption$|SSL off$|\bEPROTO\b|NotSslRecordException'
  unless: ['TLS handshake error from|No such file|Permission denied|system lib$']
  summary: 'TLS could not be set up[: {message}].'
  suggestions:
    - Check that both sides expect TLS on that port, and agree on protocol versions, keys and client certificates.
  examples:
    - 'ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version number (_ssl.c:1007)'

- name: rbac
  cause: RbacDenied
  priority: 74
  match:
    - 'User \W(?P<user>[^\s"\\]+)\W+cannot (?P<verb>\w+) (?:resource \W+)?(?P<resource>[\w./-]+)\W*(?:in API group \\?"(?P<group>[\w.-]*)\W+)?(?:in the namespace \W+(?P<namespace>[\w-]+))?'
    - 'is forbidden: User|attempting to grant RBAC permissions|attempt to grant extra privileges|Error from server \(Forbidden\)|cannot set blockOwnerDeletion'
  unless: ['exceeded quota|violates PodSecurity']
  summary: 'The Kubernetes API refused the Pod''s service account[: {user} may not {verb} {resource}].'
  suggestions:
    - Grant that verb with a Role and RoleBinding (a ClusterRole for the cluster scope), and check the Pod's serviceAccountName.
  examples:
    - "W0310 09:00:01.000000 1 reflector.go:539] failed to list *v1.Node: nodes is forbidden: User \"system:serviceaccount:a:b\" cannot list resource \"nodes\" in API group \"\" at the cluster scope\nE0310 09:00:01.000000 1 reflector.go:147] Failed to watch *v1.Node: nodes is forbidden: User \"system:serviceaccount:a:b\" cannot list resource \"nodes\" in API group \"\" at the cluster scope\n{\"level\":\"info\",\"msg\":\"Stopping and waiting for caches\"}\n{\"level\":\"error\",\"msg\":\"problem running manager\",\"error\":\"timed out waiting for cache to be synced\"}\n"

- name: api-forbidden
  cause: RbacDenied
  priority: 65
  confidence: Medium
  match:
    - 'ApiException: \(403\)|Forbidden!Configured service account|KubernetesClientException.{0,300}Forbidden'
    - '(?:\b403\b|Forbidden).{0,200}(?:/apis/[\w.-]+/v\d|/api/v1/(?:namespaces|nodes|pods))|(?:/apis/[\w.-]+/v\d|/api/v1/(?:namespaces|nodes|pods)).{0,300}(?:\b403\b|Forbidden)'
    - 'Failed to watch \S+ unknown(?: \(get [\w.]+\)|$)|reason\W{1,4}Forbidden|the server does not allow access to the requested resource'
    - '(?:kubernetes|k8s|kube)[ -]?api.{0,60}(?:\b403\b|Forbidden)|(?:\b403\b|Forbidden).{0,60}(?:kubernetes|k8s|kube)[ -]?api'
  unless: ['exceeded quota|violates PodSecurity|admission webhook|being terminated']
  summary: The Kubernetes API refused the Pod's service account (403 Forbidden).
  suggestions:
    - Grant what it needs with a Role and RoleBinding, and check the Pod's serviceAccountName.
  examples:
    - "kubernetes.client.exceptions.ApiException: (403)\nReason: Forbidden"
    - 'Error: ApiError(403) for https://10.96.0.1/api/v1/namespaces/shop/secrets'
    - 'ERROR the Kubernetes API answered 403'

- name: removed-api
  cause: RemovedApi
  priority: 67
  match:
    - 'no matches for kind \W+(?P<kind>\w+)\W+ in version \W+(?P<api>(?:extensions|apps|batch|policy|autoscaling|(?:networking|rbac\.authorization|apiextensions|admissionregistration|apiregistration|certificates|coordination|discovery|events|node|scheduling|storage|flowcontrol\.apiserver)\.k8s\.io)/v\d(?:alpha|beta)\d)'
    - '(?P<api>v\d(?:alpha|beta)\d)\.(?P<kind>Ingress|IngressClass|CronJob|PodDisruptionBudget|PodSecurityPolicy|HorizontalPodAutoscaler|EndpointSlice|Deployment|DaemonSet|StatefulSet|ReplicaSet|NetworkPolicy|CustomResourceDefinition|CSI\w+|\w+WebhookConfiguration|CertificateSigningRequest|Lease|Event|FlowSchema|PriorityLevelConfiguration|(?:Priority|Runtime|Storage)Class|VolumeAttachment|(?:Cluster)?Role(?:Binding)?)\b.{0,160}the server could not find the requested resource'
  summary: 'The program calls an API version that this cluster does not serve[: {api} {kind}].'
  suggestions:
    - Upgrade the program or its manifests to a release that uses the current version of that API.
  examples:
    - 'E0310 09:00:01.000000 1 reflector.go:138] Failed to watch *v1beta1.Ingress: failed to list *v1beta1.Ingress: the server could not find the requested resource'

- name: missing-crd
  cause: MissingCrd
  priority: 60
  match:
    - 'no matches for kind \W+(?P<kind>\w+)\W+ in (?:version|group) \W+(?P<group>[\w-]+(?:\.[\w-]+)+)'
    - 'could not find the requested resource \(\w+ (?P<kind>\w+)\.(?P<group>[\w-]+(?:\.[\w-]+)+)'
    - 'no matches for (?P<group>[\w-]+(?:\.[\w-]+)+)/\w+, Resource=(?P<kind>\w+)?'
    - 'customresourcedefinitions?\S* \W+(?P<kind>\w+)\.(?P<group>[\w.-]+)\W+not found'
    - '\bCRDs?\b.{0,60}(?:not (?:installed|found|present)|missing|(?:be|are) installed)|(?:missing|required) CRDs?\b'
  unless: ['(?:[\s"]|\(\w+ \w+\.)(?:(?:networking|rbac\.authorization|admissionregistration|apiregistration|certificates|coordination|discovery|events|node|scheduling|flowcontrol\.apiserver|metrics|resource)\.k8s\.io)(?:/v\d(?:alpha|beta)\d|\))(?:\W*$)']
  tags: [NeedsOperand]
  summary: 'The definition of a custom resource that the program needs is not installed[: {kind} in {group}].'
  suggestions:
    - Install the CRDs of this release before the program, in the version that it asks for. Helm does not upgrade those in a chart's crds folder.
  examples:
    - 'E0310 09:58:08.304231 1 reflector.go:153] Failed to list *v1alpha2.Issuer: the server could not find the requested resource (get issuers.cert-manager.io)'
    - 'error: no matches for kind "Gateway" in version "gateway.networking.k8s.io/v1"'

- name: api-not-served
  cause: RemovedApi
  priority: 52
  confidence: Medium
  match:
    - 'no matches for (?:kind|\S+, Resource=)|the server could not find the requested resource|the server doesn.t have a resource type|resource mapping not found'
    - '/apis/[\w.]+/v\d(?:alpha|beta)\d.{0,200}(?:404|Not Found)'
    - 'kubernetes\.client. has no attribute \W\w*V\d(?:alpha|beta)'
  summary: 'The program calls an API that this cluster does not serve[: {message}].'
  suggestions:
    - If Kubernetes has removed that version, upgrade the program. If it is a custom resource, install or upgrade its CRD.
  examples:
    - 'Error from server (NotFound): the server could not find the requested resource'

- name: credentials-refused
  cause: AuthenticationFailed
  priority: 66
  match:
    - '(?:password authentication failed|Access denied|Login failed) for user \W?(?P<user>[\w.@-]+)'
    - 'authentication (?:failed|failure|error|required)|Authentication(?:Failed|Failure)(?:Error|Exception)?|(?:failed|unable) to authenticate|auth(?:entication)? error|bad auth\b|SaslAuthenticationException|ProbableAuthenticationError'
    - '\bWRONGPASS\b|\bNOAUTH\b|ACCESS[_-]REFUSED|ORA-01017|no password supplied|no pg_hba\.conf entry|requires authentication|Permission denied \(publickey|could not read Username'
    - '(?:invalid|incorrect|wrong|bad|expired) (?:\w+ )?(?:credentials|password|api[ _-]?key|(?:access|bearer|auth|api|bot) token|username)|invalid_(?:client|grant|auth)|(?:token|credentials) (?:has |have |is |are )?(?:expired|invalid|revoked)|username or password'
    - 'InvalidAccessKeyId|SignatureDoesNotMatch|InvalidClientTokenId|ExpiredToken|UnrecognizedClientException|InvalidIdentityToken|AADSTS\d+|Access Key Id you provided does not exist|request signature we calculated'
    - '\b401\W{1,3}(?:Client Error|Unauthori[sz]ed)|Unauthori[sz]ed\W{1,3}401|(?:status|code|HTTP|error|response)\W{0,3}401\b|code = Unauthenticated|You must be logged in to the server|asked for the client to provide credentials|GatedRepoError'
    - 'missing authentication credentials|Improper token|LoginFailure|(?:login|logon|sign-in) failed|SASL .{0,30}(?:failed|failure)|authorization violation|Connection Refused: (?:not authori[sz]ed|bad user)|password is (?:incorrect|invalid|wrong)|API key (?:is )?(?:not valid|invalid)'
    - '\b(?:auth|authn|authorization|LDAP bind) (?:has )?(?:failed|failure|rejected|denied)|\bAPI\W{1,3}401\b'
  unless: ['authentication handshake failed|x509|Unable to validate credentials']
  summary: 'The program''s credentials were refused[ for user {user}].'
  suggestions:
    - Compare the Secret with what the service expects; look for a trailing newline, an expired token, or a database that kept its first password.
  examples:
    - 'ReplyError: WRONGPASS invalid username-password pair or user is disabled.'
    - 'broker.errors.Closed: auth rejected'

- name: credentials-missing-or-weak
  cause: AuthenticationFailed
  priority: 47
  confidence: Medium
  match:
    - 'Unable to (?:locate|load) (?:AWS )?credentials|NoCredentialProviders|NoCredentialsError|could not find default credentials|DefaultCredentialsError|failed to (?:refresh cached|retrieve) credentials|Could not load credentials|DefaultAzureCredential'
    - '\bUnauthori[sz]ed\b|not authori[sz]ed|\bAccessDenied(?:Exception)?\b|Access denied|AuthorizationFailed|403\W{1,3}(?:Client Error|Forbidden)|Error 403|code = PermissionDenied|Code: 403|\* permission denied|invalid token\b'
    - 'permission denied (?:for|to) (?:table|schema|database|relation|create)|role "[^"]+" does not exist|AuthenticationError'
    - '(?:status|code|HTTP|response)\W{0,3}403\b|\bForbidden\b|does not have \S+ (?:access|permission)|insufficient (?:permissions|privileges|authentication scopes)'
  unless: ['is forbidden: ']
  summary: 'A service refused the program for lack of valid credentials or rights[: {message}].'
  suggestions:
    - Check which identity the Pod has, from its Secret or its service account, and what that identity is allowed.
  examples:
    - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
