# Written by hack/record.
program: "sidekiq"
version: "6.4.1"
language: "Ruby"
batch: 2
recordings:
  - name: "cache-down"
    broken: "Redis is not running."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Error connecting to Redis on cache.shop.invalid:6379 (Errno::ECONNREFUSED)"]
    log: |2+
      2026-12-30T04:26:48.058Z pid=27 tid=xv INFO: Running in ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]
      2026-12-30T04:26:48.058Z pid=27 tid=xv INFO: See LICENSE and the LGPL-3.0 for licensing details.
      2026-12-30T04:26:48.058Z pid=27 tid=xv INFO: Upgrade to Sidekiq Pro for more features and support: https://sidekiq.org
      2026-12-30T04:26:48.058Z pid=27 tid=xv INFO: Booting Sidekiq 6.4.1 with redis options {:url=>"redis://cache.shop.invalid:6379/0"}
      2026-12-30T04:26:48.059Z pid=27 tid=xv WARN: Redis::CannotConnectError: Error connecting to Redis on cache.shop.invalid:6379 (Errno::ECONNREFUSED)
      2026-12-30T04:26:48.059Z pid=27 tid=xv WARN: /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:398:in `rescue in establish_connection'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:379:in `establish_connection'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:115:in `block in connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:344:in `with_reconnect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:114:in `connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:417:in `ensure_connected'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:269:in `block in process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:356:in `logging'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:268:in `process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:161:in `call'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/server.rb:90:in `info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:124:in `block in redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:100:in `block in redis'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:63:in `block (2 levels) in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `block in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `with'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:97:in `redis'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:118:in `redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:70:in `run'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:31:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "wrong-password"
    broken: "The Redis password is wrong."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["WRONGPASS"]
    log: |2+
      2026-12-30T04:26:48.046Z pid=35 tid=zf INFO: Running in ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]
      2026-12-30T04:26:48.046Z pid=35 tid=zf INFO: See LICENSE and the LGPL-3.0 for licensing details.
      2026-12-30T04:26:48.046Z pid=35 tid=zf INFO: Upgrade to Sidekiq Pro for more features and support: https://sidekiq.org
      2026-12-30T04:26:48.046Z pid=35 tid=zf INFO: Booting Sidekiq 6.4.1 with redis options {:url=>"redis://:REDACTED@cache.shop.invalid:6379/0"}
      2026-12-30T04:26:48.049Z pid=35 tid=zf WARN: Redis::CommandError: WRONGPASS invalid username-password pair or user is disabled.
      2026-12-30T04:26:48.049Z pid=35 tid=zf WARN: /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:162:in `call'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:139:in `block in connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:344:in `with_reconnect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:114:in `connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:417:in `ensure_connected'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:269:in `block in process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:356:in `logging'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:268:in `process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:161:in `call'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/server.rb:90:in `info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:124:in `block in redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:100:in `block in redis'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:63:in `block (2 levels) in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `block in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `with'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:97:in `redis'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:118:in `redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:70:in `run'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:31:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "too-many-clients"
    broken: "Redis has as many clients as it allows."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["max number of clients reached"]
    log: |2+
      2026-12-30T04:26:48.670Z pid=36 tid=zg INFO: Running in ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]
      2026-12-30T04:26:48.672Z pid=36 tid=zg INFO: See LICENSE and the LGPL-3.0 for licensing details.
      2026-12-30T04:26:48.672Z pid=36 tid=zg INFO: Upgrade to Sidekiq Pro for more features and support: https://sidekiq.org
      2026-12-30T04:26:48.672Z pid=36 tid=zg INFO: Booting Sidekiq 6.4.1 with redis options {:url=>"redis://cache.shop.invalid:6379/0"}
      2026-12-30T04:26:48.685Z pid=36 tid=zg WARN: Redis::CommandError: ERR max number of clients reached
      2026-12-30T04:26:48.685Z pid=36 tid=zg WARN: /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:162:in `call'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/server.rb:90:in `info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:124:in `block in redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:100:in `block in redis'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:63:in `block (2 levels) in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `block in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `with'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:97:in `redis'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:118:in `redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:70:in `run'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:31:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "tls-to-plain"
    broken: "It speaks TLS to a port that does not."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["wrong version number"]
    log: |2+
      2026-12-30T04:26:53.567Z pid=29 tid=xx INFO: Running in ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]
      2026-12-30T04:26:53.567Z pid=29 tid=xx INFO: See LICENSE and the LGPL-3.0 for licensing details.
      2026-12-30T04:26:53.567Z pid=29 tid=xx INFO: Upgrade to Sidekiq Pro for more features and support: https://sidekiq.org
      2026-12-30T04:26:53.567Z pid=29 tid=xx INFO: Booting Sidekiq 6.4.1 with redis options {:url=>"rediss://cache.shop.invalid:6379/0"}
      2026-12-30T04:26:53.593Z pid=29 tid=xx WARN: OpenSSL::SSL::SSLError: SSL_connect returned=1 errno=0 peeraddr=127.0.0.1:6379 state=error: wrong version number
      2026-12-30T04:26:53.593Z pid=29 tid=xx WARN: /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:264:in `connect_nonblock'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:264:in `connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:306:in `connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:385:in `establish_connection'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:115:in `block in connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:344:in `with_reconnect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:114:in `connect'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:417:in `ensure_connected'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:269:in `block in process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:356:in `logging'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:268:in `process'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:161:in `call'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/server.rb:90:in `info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:124:in `block in redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:100:in `block in redis'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:63:in `block (2 levels) in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:62:in `block in with'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/connection_pool-2.2.5/lib/connection_pool.rb:59:in `with'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:97:in `redis'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:118:in `redis_info'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:70:in `run'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:31:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "wrong-flag"
    broken: "A flag is misspelt."
    command: ["sidekiq", "-r", "/app/jobs.rb", "--queues", "default"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["invalid option: --queues"]
    log: |2+
      2026-12-30T04:26:51.618Z pid=27 tid=xv WARN: OptionParser::InvalidOption: invalid option: --queues
      Did you mean?  queue
      2026-12-30T04:26:51.620Z pid=27 tid=xv WARN: /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:312:in `parse_options'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:227:in `setup_options'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:24:in `parse'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:27:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "no-config"
    broken: "Its configuration file is not mounted."
    command: ["sidekiq", "-r", "/app/jobs.rb", "-C", "/config/sidekiq.yml"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No such file /config/sidekiq.yml"]
    log: |2+
      2026-12-30T04:26:51.429Z pid=27 tid=xv WARN: ArgumentError: No such file /config/sidekiq.yml
      2026-12-30T04:26:51.435Z pid=27 tid=xv WARN: /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:234:in `setup_options'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:24:in `parse'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:27:in `<top (required)>'
      /usr/bin/sidekiq:25:in `load'
      /usr/bin/sidekiq:25:in `<main>'
  - name: "recursion"
    broken: "An initialiser calls itself without end."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["stack level too deep"]
    log: |2+
      /app/jobs.rb:9:in `locale': stack level too deep (SystemStackError)
      	from /app/jobs.rb:10:in `fallback'
      	from /app/jobs.rb:9:in `locale'
      	from /app/jobs.rb:10:in `fallback'
      	from /app/jobs.rb:9:in `locale'
      	from /app/jobs.rb:10:in `fallback'
      	from /app/jobs.rb:9:in `locale'
      	from /app/jobs.rb:10:in `fallback'
      	from /app/jobs.rb:9:in `locale'
      	 ... 10906 levels...
      	from /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/cli.rb:37:in `run'
      	from /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/bin/sidekiq:31:in `<top (required)>'
      	from /usr/bin/sidekiq:25:in `load'
      	from /usr/bin/sidekiq:25:in `<main>'
  - name: "healthy"
    broken: "Nothing: some jobs fail and are set to retry, and then it is killed."
    command: ["sidekiq", "-e", "production", "-r", "/app/jobs.rb"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026-12-30T04:26:54.939Z pid=35 tid=zf INFO: Running in ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]
      2026-12-30T04:26:54.939Z pid=35 tid=zf INFO: See LICENSE and the LGPL-3.0 for licensing details.
      2026-12-30T04:26:54.939Z pid=35 tid=zf INFO: Upgrade to Sidekiq Pro for more features and support: https://sidekiq.org
      2026-12-30T04:26:54.939Z pid=35 tid=zf INFO: Booting Sidekiq 6.4.1 with redis options {:url=>"redis://cache.shop.invalid:6379/0"}
      2026-12-30T04:26:54.961Z pid=35 tid=16n class=WebhookJob jid=e6bdf54198f59cdf5beeb1f0 INFO: start
      2026-12-30T04:26:54.963Z pid=35 tid=15f class=WebhookJob jid=a742331b41e0fb7f465dc6d0 INFO: start
      2026-12-30T04:26:54.968Z pid=35 tid=17r class=WebhookJob jid=53527e4848b32fd052e26026 INFO: start
      2026-12-30T04:26:54.998Z pid=35 tid=17r class=WebhookJob jid=53527e4848b32fd052e26026 elapsed=0.029 INFO: done
      2026-12-30T04:26:54.999Z pid=35 tid=15f class=WebhookJob jid=a742331b41e0fb7f465dc6d0 elapsed=0.036 INFO: fail
      2026-12-30T04:26:54.999Z pid=35 tid=15f WARN: {"context":"Job raised exception","job":{"retry":true,"queue":"default","args":[9000],"class":"WebhookJob","jid":"a742331b41e0fb7f465dc6d0","created_at":1798604813.7848146,"enqueued_at":1798604813.78492},"jobstr":"{\"retry\":true,\"queue\":\"default\",\"args\":[9000],\"class\":\"WebhookJob\",\"jid\":\"a742331b41e0fb7f465dc6d0\",\"created_at\":1798604813.7848146,\"enqueued_at\":1798604813.78492}"}
      2026-12-30T04:26:54.999Z pid=35 tid=15f WARN: Errno::ECONNREFUSED: Failed to open TCP connection to api.shop.invalid:9000 (Connection refused - connect(2) for 127.0.0.1:9000)
      2026-12-30T04:26:54.999Z pid=35 tid=15f WARN: /usr/lib/ruby/3.1.0/socket.rb:1214:in `__connect_nonblock'
      /usr/lib/ruby/3.1.0/socket.rb:1214:in `connect_nonblock'
      /usr/lib/ruby/3.1.0/socket.rb:56:in `connect_internal'
      /usr/lib/ruby/3.1.0/socket.rb:137:in `connect'
      /usr/lib/ruby/3.1.0/socket.rb:642:in `block in tcp'
      /usr/lib/ruby/3.1.0/socket.rb:227:in `each'
      /usr/lib/ruby/3.1.0/socket.rb:227:in `foreach'
      /usr/lib/ruby/3.1.0/socket.rb:632:in `tcp'
      /usr/lib/ruby/3.1.0/net/http.rb:998:in `connect'
      /usr/lib/ruby/3.1.0/net/http.rb:976:in `do_start'
      /usr/lib/ruby/3.1.0/net/http.rb:965:in `start'
      /usr/lib/ruby/3.1.0/net/http.rb:627:in `start'
      /usr/lib/ruby/3.1.0/net/http.rb:503:in `get_response'
      /usr/lib/ruby/3.1.0/net/http.rb:474:in `get'
      /app/jobs.rb:7:in `perform'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:196:in `execute_job'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:164:in `block (2 levels) in process'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/middleware/chain.rb:133:in `invoke'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:163:in `block in process'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:136:in `block (6 levels) in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/job_retry.rb:114:in `local'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:135:in `block (5 levels) in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq.rb:40:in `block in <module:Sidekiq>'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:131:in `block (4 levels) in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:257:in `stats'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:126:in `block (3 levels) in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/job_logger.rb:13:in `call'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:125:in `block (2 levels) in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/job_retry.rb:81:in `global'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:124:in `block in dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/job_logger.rb:39:in `prepare'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:123:in `dispatch'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:162:in `process'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:78:in `process_one'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/processor.rb:68:in `run'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/util.rb:56:in `watchdog'
      /usr/share/rubygems-integration/all/gems/sidekiq-6.4.1/lib/sidekiq/util.rb:65:in `block in safe_thread'
      2026-12-30T04:26:54.961Z pid=35 tid=16n class=WebhookJob jid=e6bdf54198f59cdf5beeb1f0 elapsed=0.0 INFO: done
