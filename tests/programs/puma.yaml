# Written by hack/record.
program: "puma"
version: "5.6.5"
language: "Ruby"
batch: 1
recordings:
  - name: "no-secret"
    broken: "SESSION_SECRET is not set."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "MissingEnvVar"
    decisive: ["key not found: \"SESSION_SECRET\""]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 27
      ! Unable to load application: KeyError: key not found: "SESSION_SECRET"
      config.ru:5:in `fetch': key not found: "SESSION_SECRET" (KeyError)
      	from config.ru:5:in `<class:Shop>'
      	from config.ru:4:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "no-gem"
    broken: "A gem that it requires is not installed."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["cannot load such file -- rack/cors"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 27
      ! Unable to load application: LoadError: cannot load such file -- rack/cors
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require': cannot load such file -- rack/cors (LoadError)
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from /app/startup.rb:1:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "no-pid-folder"
    broken: "The folder for its PID file is not in the image."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "--pidfile", "tmp/pids/server.pid", "config.ru"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No such file or directory @ rb_sysopen - tmp/pids/server.pid"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 27
      * Listening on http://127.0.0.1:9292
      /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:259:in `write': No such file or directory @ rb_sysopen - tmp/pids/server.pid (Errno::ENOENT)
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:259:in `write_pid'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:112:in `write_state'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:48:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "no-column"
    broken: "A column that it reads has not been added."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["column \"currency\" does not exist"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 53
      ! Unable to load application: PG::UndefinedColumn: ERROR:  column "currency" does not exist
      LINE 1: select id, currency from settings
                         ^
      /app/startup.rb:2:in `exec': ERROR:  column "currency" does not exist (PG::UndefinedColumn)
      LINE 1: select id, currency from settings
                         ^
      	from /app/startup.rb:2:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "unknown-host"
    broken: "The cluster's DNS does not answer."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["Temporary failure in name resolution"]
    log: |2+
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:379:in `establish_connection'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:115:in `block in connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:344:in `with_reconnect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:114:in `connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:417:in `ensure_connected'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:269:in `block in process'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:356:in `logging'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:268:in `process'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:161:in `call'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/connection.rb:21:in `ping'
      	from /app/startup.rb:2:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:186:in `getaddrinfo': getaddrinfo: Temporary failure in name resolution (SocketError)
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:186:in `connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/connection/ruby.rb:308:in `connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:385:in `establish_connection'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:115:in `block in connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:344:in `with_reconnect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:114:in `connect'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:417:in `ensure_connected'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:269:in `block in process'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:356:in `logging'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:268:in `process'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:161:in `call'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/connection.rb:21:in `ping'
      	from /app/startup.rb:2:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "no-password"
    broken: "Redis wants a password and it gives none."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["NOAUTH Authentication required"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 35
      ! Unable to load application: Redis::CommandError: NOAUTH Authentication required.
      /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/client.rb:162:in `call': NOAUTH Authentication required. (Redis::CommandError)
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:270:in `block in send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `synchronize'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis.rb:269:in `send_command'
      	from /usr/share/rubygems-integration/all/gems/redis-4.8.0/lib/redis/commands/strings.rb:191:in `get'
      	from /app/startup.rb:2:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "bad-yaml"
    broken: "Its settings file is wrongly indented."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["did not find expected key"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 27
      ! Unable to load application: Psych::SyntaxError: (/app/settings.yml): did not find expected key while parsing a block mapping at line 1 column 1
      /usr/lib/ruby/3.1.0/psych.rb:455:in `parse': (/app/settings.yml): did not find expected key while parsing a block mapping at line 1 column 1 (Psych::SyntaxError)
      	from /usr/lib/ruby/3.1.0/psych.rb:455:in `parse_stream'
      	from /usr/lib/ruby/3.1.0/psych.rb:399:in `parse'
      	from /usr/lib/ruby/3.1.0/psych.rb:324:in `safe_load'
      	from /usr/lib/ruby/3.1.0/psych.rb:370:in `load'
      	from /usr/lib/ruby/3.1.0/psych.rb:671:in `block in load_file'
      	from /usr/lib/ruby/3.1.0/psych.rb:670:in `open'
      	from /usr/lib/ruby/3.1.0/psych.rb:670:in `load_file'
      	from /app/startup.rb:2:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
  - name: "nil-bug"
    broken: "Start-up code calls a method on nil."
    command: ["puma", "-e", "production", "-b", "tcp://127.0.0.1:9292", "config.ru"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["undefined method `upcase' for nil"]
    log: |2+
      Puma starting in single mode...
      * Puma version: 5.6.5 (ruby 3.1.2-p20) ("Birdie's Version")
      *  Min threads: 0
      *  Max threads: 5
      *  Environment: production
      *          PID: 27
      ! Unable to load application: NoMethodError: undefined method `upcase' for nil:NilClass

      REGIONS = [{ code: 'eu' }, { name: 'us' }].map { |region| region[:code].upcase }
                                                                             ^^^^^^^
      /app/startup.rb:1:in `block in <top (required)>': undefined method `upcase' for nil:NilClass (NoMethodError)

      REGIONS = [{ code: 'eu' }, { name: 'us' }].map { |region| region[:code].upcase }
                                                                             ^^^^^^^
      	from /app/startup.rb:1:in `map'
      	from /app/startup.rb:1:in `<top (required)>'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      	from config.ru:2:in `block in <main>'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `eval'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:116:in `new_from_string'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:105:in `load_file'
      	from /usr/share/rubygems-integration/all/gems/rack-2.2.22/lib/rack/builder.rb:66:in `parse_file'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:348:in `load_rackup'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/configuration.rb:270:in `app'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/runner.rb:150:in `load_and_bind'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/single.rb:44:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/launcher.rb:193:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/lib/puma/cli.rb:81:in `run'
      	from /usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0/gems/puma-5.6.5/bin/puma:10:in `<top (required)>'
      	from /usr/bin/puma:25:in `load'
      	from /usr/bin/puma:25:in `<main>'
