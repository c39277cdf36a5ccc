# Something that the program talks to cannot be found or reached. When the address is the API server's, refine/network.rs
# turns DependencyUnreachable into ApiServerUnreachable.
- name: dns
  cause: DnsFailure
  priority: 70
  match:
    - 'lookup (?P<address>[\w.-]+)(?: on \S+)?: (?:no such host|server misbehaving|(?:read|dial|write) (?:udp|tcp)|i/o timeout|Temporary failure|Try again|no answer)'
    - '(?:ENOTFOUND|EAI_AGAIN|EAI_NONAME|ESERVFAIL) (?P<address>[\w.-]+)'
    - 'UnknownHostException(?:: (?:Failed to resolve \W)?(?P<address>[\w.-]+))?'
    - '(?:could not|couldn.t|cannot|can.t|unable to|failed to) (?:resolve|translate) (?:host ?name|host|address|server):? \W?(?P<address>[\w.-]+)?'
    - 'host not found in (?:upstream|resolver) "(?P<address>[^"]+)'
    - '(?:bad address|Unknown (?:MySQL )?server host|unknown host|server can.t find|nslookup: can.t resolve|getaddrinfo for):? \W?(?P<address>[\w.-]+)'
    - 'Name or service not known|Temporary failure in name resolution|Name does not resolve|nodename nor servname|No address associated with hostname'
    - 'no such host|\bgaierror\b|getaddrinfo(?:\(\))?:? (?:failed|error)|failed to lookup address|NameResolutionError|UnresolvedAddressException|\bNXDOMAIN\b|\bENOTFOUND\b|\bEAI_AGAIN\b'
    - 'DNS (?:resolution|lookup|query) (?:failed|error|timed out)|dns error|No resolvable bootstrap urls|name resolver error|produced zero addresses|Failed to resolve \W[\w.:-]+\W|plugin/loop: Loop'
    - 'Error -[235] connecting to (?P<address>[\w.-]+)'
    - '\((?:00000001, 11|0xFFFDFFFF|00000005, 0xFFFDFFFF)\): |No such host is known|EAI_FAIL|Name(?:Error)? resolution fail|unresolvable|Domain name not found|ERR_NAME_NOT_RESOLVED'
  unless: ['resolve (?:placeholder|import|module|dependenc)']
  tags: [NeedsOperand]
  summary: 'A host name does not resolve[: {address}].'
  suggestions:
    - Check the spelling and that the Service exists; from another namespace it is NAME.NAMESPACE, and a headless one needs a ready Pod.
    - If no name resolves, check CoreDNS and that NetworkPolicies allow port 53.
  examples:
    - "wget: bad address 'nowhere'"

- name: api-server
  cause: ApiServerUnreachable
  priority: 60
  match:
    - 'The connection to the server (?P<address>\S+) was refused'
    - '(?:Unable to connect to the server|Kubernetes cluster unreachable): .{0,200}(?:dial tcp|timeout|deadline|refused|EOF)'
    - 'etcdserver: (?:request timed out|leader changed)|the server was unable to return a response in the time allotted'
  summary: 'The Kubernetes API server cannot be reached[ at {address}].'
  suggestions:
    - Check that the API server was up, that kube-proxy and the network plugin work on this node, and that no NetworkPolicy or proxy setting is in the way.
  examples:
    - 'The connection to the server localhost:8080 was refused - did you specify the right host or port?'

- name: leadership-lost
  cause: ApiServerUnreachable
  priority: 39
  confidence: Medium
  match: ['leader ?election lost|failed to renew lease']
  summary: The controller could not renew its Lease with the API server in time, and exited as it should.
  suggestions:
    - Check the API server's and etcd's latency at that time, and whether the container's CPU limit starves it.
  examples:
    - '2026-03-10T09:00:40Z	ERROR	setup	problem running manager	{"error": "leader election lost"}'

- name: service-full-or-read-only
  cause: DependencyError
  priority: 63
  match:
    - '(?P<what>command not allowed when used memory > \W?maxmemory\W?|too many clients already|remaining connection slots are reserved|Too many connections|max number of clients reached)'
    - '(?P<what>can.t write against a read only \w+|cannot execute [\w ]+ in a read-only transaction|running with the --(?:super-)?read-only option)'
  summary: 'A service that the program depends on is full or read-only, and refused it[: {what}].'
  suggestions:
    - The limit is the service's, not this container's. Check its memory and connections, and that the address leads to its primary.
  examples:
    - "redis.exceptions.OutOfMemoryError: command not allowed when used memory > 'maxmemory'."
    - 'psql: error: connection to server at "db", port 5432 failed: FATAL:  sorry, too many clients already'

- name: service-disk-full
  cause: DependencyError
  priority: 74
  confidence: Medium
  match: ['(?:psycopg\w*\.|PG::|PSQLException|SQLSTATE|\bpq: |MISCONF|pymongo\.|MongoServerError).{0,200}(?:No space left|disk (?:is )?full)']
  summary: 'The disk of a database that the program depends on is full[: {message}].'
  suggestions:
    - The disk is the database's, not this container's. Enlarge its volume.
  examples: ['psycopg2.errors.DiskFull: could not extend file "base/1/2": No space left on device']

- name: connection-refused
  cause: DependencyUnreachable
  priority: 56
  match:
    - 'Connection ?refused|\bECONNREFUSED\b|Connection to \S+ refused|actively refused|refused the connection'
  tags: [NeedsOperand]
  summary: 'A service that the program depends on refuses connections[ at {address}].'
  suggestions:
    - Check that the service is running and its Service has ready endpoints on that port. Inside a Pod, localhost is the Pod itself.
    - If it only starts later than this one, make the program retry.
  examples:
    - 'Error: connect ECONNREFUSED 10.96.4.2:5432'

- name: connection-timeout
  cause: DependencyUnreachable
  priority: 54
  match:
    - 'i/o timeout|Connect(?:ion)? timed out|\bETIMEDOUT\b|ConnectTimeout|TLS handshake timeout|connect(?:ion)?:? timeout(?: expired|:|$| error)|Operation timed out|timeout expired'
    - 'No ?route ?to ?host|Network is unreachable|Host is unreachable|\bE(?:HOST|NET)UNREACH\b|Client\.Timeout exceeded|request canceled while waiting for connection'
    - '(?:Get|Post|Put|Patch|Head) "?https?://\S+ (?:context deadline exceeded|EOF|net/http: request canceled)'
  unless: ['read udp|NCCL']
  tags: [NeedsOperand]
  summary: 'The connection[ to {address}] gets no answer.'
  suggestions:
    - Check the address, that the service is up, and that no NetworkPolicy or firewall drops the traffic.
  examples:
    - 'java.net.SocketTimeoutException: connect timed out'

- name: client-cannot-connect
  cause: DependencyUnreachable
  priority: 42
  match:
    - 'Can.t connect to (?:local )?(?:MySQL )?server|Communications link failure|The connection attempt failed|could not connect to server|connection to server (?:at|on) .{1,200} failed: (?:No such|timeout|server closed)'
    - 'ServerSelection(?:Timeout)?Error|server selection (?:error|timeout|timed out)|MongoNetworkError|MongoTimeoutException|NoBrokersAvailable|run out of available brokers|Broker may not be available|Timed out waiting for a node assignment'
    - 'NoHostAvailable|NoNodeAvailable|No living connections|BrokerUnreachableException|AMQPConnectionError|RedisConnection(?:Failure)?Exception|KeeperErrorCode = ConnectionLoss|EndpointConnectionError'
    - 'Can.t reach database server|network-related or instance-specific error|failed to connect to all addresses|Connect call failed|Cannot connect to the Docker daemon|dial unix \S+ connect: no such file'
    - 'TCP/IP connection to the host .{1,100} has failed|Timed out waiting for connection|Connection is not available, request timed out|ClosedChannelException.{0,40}connect|ORA-12(?:541|170|514)|Unable to connect to any|Connection to \S+ (?:timed out|failed)'
  tags: [NeedsOperand]
  summary: 'The program cannot reach a service that it depends on[ at {address}].'
  suggestions:
    - Check the address, and that the service is running and its Service has ready endpoints.
  examples:
    - 'kafka.errors.NoBrokersAvailable: NoBrokersAvailable'

- name: cannot-connect
  cause: DependencyUnreachable
  priority: 32
  confidence: Medium
  match:
    - '(?:could not|couldn.t|cannot|can.t|unable to|failed to|error) (?:connect(?:ing)?|reach|dial|establish (?:a )?(?:new )?connection|(?:obtain|acquire|open|get) (?:a |\w+ )?connection)\b'
    - 'Connection reset by peer|\bECONNRESET\b|connection (?:failed|failure|closed|lost|terminated)|\bConnect(?:ion)?(?:Error|Exception)\b|Max retries exceeded|no healthy upstream|upstream connect error|socket hang up'
    - '(?:timed? ?out|timeout|gave up|giving up).{0,40}waiting (?:\d+ ?\w+ )?(?:for|on) (?:the )?(?:database|db|postgres|mysql|redis|kafka|rabbit|mongo|elastic|zookeeper|[\w.-]+:\d+)'
    - 'code = Unavailable|:\d+ - no response|is (?:unreachable|not reachable)'
    - 'Timeout acquiring a connection|Read timed out|ReadTimeout|SocketTimeoutException|context deadline exceeded|code = DeadlineExceeded|Broken pipe|server closed the connection|Lost connection to|fetch failed'
  summary: 'The program cannot reach a service that it depends on[ at {address}].'
  suggestions:
    - Check the address, and that the service is running and its Service has ready endpoints.
  examples:
    - "db:5432 - no response\ndb:5432 - no response"

- name: peer-lost
  cause: DependencyUnreachable
  priority: 58
  confidence: Medium
  knockOn: true
  match:
    - 'Watchdog caught collective operation timeout|ncclRemoteError|remote process exited or there was a network error|NCCL communicator was aborted|NCCL.{0,80}(?:timed out|timeout|Connection (?:closed|reset))'
    - 'gloo.{0,120}(?:Connection (?:closed|reset) by|Timed out|Read error)|Rendezvous(?:Connection|Timeout|Closed)Error|Dist(?:Network|Store)Error|client socket has (?:timed out|failed to connect)|Timed out initializing process group|lost communication with a remote daemon'
  summary: This worker lost contact with another worker of the same run.
  suggestions:
    - Look at the worker that failed first; if none did, check the network between them with NCCL_DEBUG=INFO.
  examples:
    - 'RuntimeError: [gloo/transport/tcp/pair.cc:598] Connection closed by peer [10.1.0.4]:2911'
