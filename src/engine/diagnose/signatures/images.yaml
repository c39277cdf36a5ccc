# Why an image cannot be pulled, in the words of containerd, CRI-O, Docker and the common registries.
- name: image-name
  cause: InvalidImageName
  source: ImagePull
  priority: 78
  match: ['InvalidImageName|invalid reference format|couldn.t parse image|must be lowercase|Failed to apply default image tag']
  summary: 'The image name[ {image}] is not valid.'
  suggestions:
    - Look for capitals, spaces, a URL scheme, an empty tag, or a template value that was never filled in.
  examples:
    - 'invalid reference format: repository name must be lowercase'

- name: image-short-name
  cause: InvalidImageName
  source: ImagePull
  priority: 79
  match: ['short[ -]name .{0,300}(?:enforcing|enforced|did not resolve)']
  summary: 'The image name[ {image}] has no registry, and this node''s runtime will not guess one.'
  suggestions:
    - Begin the image's name with its registry.
  examples:
    - 'short name mode is enforcing, but image name app:1 returns ambiguous list'
    - 'short-name resolution enforced but cannot prompt without a TTY'
    - 'short-name "app:1" did not resolve to an alias and no unqualified-search registries are defined in "/etc/containers/registries.conf"'

- name: image-policy-registry
  cause: ImagePullDenied
  source: ImagePull
  priority: 78
  match: ['Running image \S+ is rejected by policy|registry \S+ is blocked in']
  summary: 'The node''s policy does not allow the registry of the image[ {image}].'
  suggestions:
    - Use a copy in a registry that is allowed, or have this one added; on OpenShift that is registrySources in image.config.openshift.io/cluster.
  examples:
    - 'SignatureValidationFailed: Source image rejected: Running image docker://r.example/app:1 is rejected by policy.'
    - 'initializing source docker://r.example/app:1: registry r.example is blocked in /etc/containers/registries.conf or /etc/containers/registries.conf.d'

- name: image-policy-signature
  cause: ImagePullDenied
  source: ImagePull
  priority: 77
  match: ['Source image rejected: (?P<problem>.+)', 'SignatureValidationFailed|A signature was required|None of the signatures were accepted']
  summary: 'The node''s signature policy refuses the image[ {image}][: {problem}].'
  suggestions:
    - Sign the image with a key that the node's policy.json trusts, and copy its signatures along with it. Pull Secrets play no part.
  examples:
    - 'Source image rejected: A signature was required, but no signature exists'
    - 'SignatureValidationFailed: Source image rejected: Signature for identity "r.example/other:1" is not accepted'

- name: registry-rate-limit
  cause: RegistryRateLimited
  source: ImagePull
  priority: 76
  match: ['toomanyrequests|Too Many Requests|rate limit|Rate exceeded|pull QPS exceeded|quota exceeded for|limit exceeded']
  unless: ['disk quota']
  summary: 'Pulls of the image[ {image}] are being rate-limited.'
  suggestions:
    - Pull with credentials or through a mirror, and use imagePullPolicy IfNotPresent. "pull QPS exceeded" is the kubelet's own limit, registryPullQPS.
  examples:
    - 'toomanyrequests: You have reached your pull rate limit. You may increase the limit by authenticating'
    - 'pull QPS exceeded'

- name: image-platform
  cause: WrongArchitecture
  source: ImagePull
  priority: 75
  match: ['no match for platform|no matching manifest for|no image found in (?:manifest list|image index) for|cannot be used on this platform']
  summary: 'The image[ {image}] has no build for this node''s platform.'
  suggestions:
    - Publish the image for that platform too, or select suitable nodes with kubernetes.io/arch.
  examples:
    - 'failed to pull and unpack image: no match for platform in manifest: not found'

- name: image-disk
  cause: DiskFull
  source: ImagePull
  priority: 75
  match: ['no space left on device|disk quota exceeded']
  summary: 'The node''s disk filled up while it pulled the image[ {image}].'
  suggestions:
    - Give the nodes larger disks, or make the image smaller.
  examples:
    - 'failed to extract layer: write /var/lib/containerd/x: no space left on device'

- name: registry-certificate
  cause: RegistryUnreachable
  source: ImagePull
  priority: 72
  confidence: Medium
  match: ['x509: |HTTP response to HTTPS client|\btls: ']
  summary: 'The node cannot set up TLS with the registry of the image[ {image}].'
  suggestions:
    - Add the registry's CA to the container runtime on every node, or list a plain-HTTP registry as insecure there.
  examples:
    - 'pinging container registry r.example: x509: certificate signed by unknown authority'

# Registries answer alike for a private repository and for one that does not exist.
- name: image-denied-or-absent
  cause: ImagePullDenied
  source: ImagePull
  priority: 66
  confidence: Medium
  match: ['does not exist or may require|does not exist or no pull access|requested access to the resource is denied|insufficient_scope']
  unless: ['no basic auth credentials']
  summary: 'The registry refused the image[ {image}]: the repository is private, or does not exist.'
  suggestions:
    - 'Check the repository''s name. If it is private, add a Secret for that registry to imagePullSecrets.'
  examples:
    - "pull access denied for app, repository does not exist or may require 'docker login'"

- name: image-denied
  cause: ImagePullDenied
  source: ImagePull
  priority: 64
  match:
    - 'unauthorized|authentication required|no basic auth credentials|403 Forbidden|: Forbidden|\bdenied:|access denied|access forbidden|not authorized|authorization failed|invalid username/password|incorrect username or password|token has expired'
  summary: 'The registry refused the credentials, or the lack of them, for the image[ {image}].'
  suggestions:
    - Add a valid Secret for that registry to imagePullSecrets, in the Pod's own namespace, or give the node's identity the right to pull.
  examples:
    - 'failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized'

- name: image-not-found
  cause: ImageNotFound
  source: ImagePull
  priority: 60
  match: ['code = NotFound|: not found|manifest unknown|manifest for \S+ not found|name[ _]unknown|404 Not Found|(?:image|tag|repository|artifact) \S+ not found|was deleted or has expired|repository name not known']
  summary: 'The registry has no image[ {image}].'
  suggestions:
    - Check the name and tag for a typing error, and that the tag was pushed and has not been deleted.
  examples:
    - 'reading manifest 1 in r.example/app: manifest unknown'

- name: image-never-pulled
  cause: ImageNotFound
  source: ImagePull
  priority: 60
  match: ['ErrImageNeverPull|pull policy of Never']
  summary: 'The image[ {image}] is not on the node, and imagePullPolicy is Never.'
  suggestions:
    - Load the image onto every node under exactly that name, or let it be pulled.
  examples:
    - 'Container image "app:1" is not present with pull policy of Never'

- name: registry-unreachable
  cause: RegistryUnreachable
  source: ImagePull
  priority: 58
  match:
    - '(?P<problem>no such host|server misbehaving|Temporary failure in name resolution|i/o timeout|connection refused|connection reset|no route to host|network is unreachable|TLS handshake timeout|connection timed out|Client\.Timeout exceeded)'
    - '(?P<problem>50[0234] (?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out))|RegistryUnavailable|dial tcp|proxyconnect|request canceled while waiting'
  summary: 'The node cannot reach the registry of the image[ {image}][ ({problem})].'
  suggestions:
    - Check the registry's name and health, and the node's own DNS, proxy and firewall; pulls do not use the cluster's DNS.
  examples:
    - 'Get "https://r.example/v2/": net/http: request canceled while waiting for connection'

- name: pull-interrupted
  cause: RegistryUnreachable
  source: ImagePull
  priority: 30
  confidence: Medium
  match: ['context deadline exceeded|context canceled|\bEOF\b|failed to do request']
  summary: 'The pull of the image[ {image}] timed out or was cut off.'
  suggestions:
    - Check the network between the node and the registry. A very large image may need a longer runtimeRequestTimeout.
  examples:
    - 'rpc error: code = Canceled desc = context canceled'

- name: pull-failed
  cause: Unknown
  source: ImagePull
  priority: 1
  confidence: Low
  match: ['pull|image']
  summary: 'The image[ {image}] cannot be pulled, and the messages that remain do not say why.'
  suggestions:
    - Delete the Pod to get a fresh error, or pull the image by hand.
  examples:
    - 'Back-off pulling image "app:1"'
