# Written by hack/record.
program: "mojolicious"
version: "9.31"
language: "Perl"
batch: 2
recordings:
  - name: "no-module"
    broken: "A module that it uses is not installed."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 2
    cause: "MissingModule"
    decisive: ["Can't locate Mojo/Redis.pm in @INC"]
    log: |2+
      [2026-12-30 04:25:01.88676] [27] [info] Starting the shop
      Can't locate Mojo/Redis.pm in @INC (you may need to install the Mojo::Redis module) (@INC contains: /etc/perl /usr/local/lib/x86_64-linux-gnu/perl/5.36.0 /usr/local/share/perl/5.36.0 /usr/lib/x86_64-linux-gnu/perl5/5.36 /usr/share/perl5 /usr/lib/x86_64-linux-gnu/perl-base /usr/lib/x86_64-linux-gnu/perl/5.36 /usr/share/perl/5.36 /usr/local/lib/site_perl) at ./startup.pl line 1.
      BEGIN failed--compilation aborted at ./startup.pl line 1.
      Compilation failed in require at shop.pl line 3.
  - name: "no-config"
    broken: "Its configuration file is not mounted."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 2
    cause: "MissingFile"
    decisive: ["Configuration file \"/config/shop.conf\" missing"]
    log: |2+
      [2026-12-30 04:25:01.88493] [27] [info] Starting the shop
      Configuration file "/config/shop.conf" missing, maybe you need to create it?
      Compilation failed in require at shop.pl line 3.
  - name: "bad-json"
    broken: "Its JSON configuration lacks a comma."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 255
    cause: "InvalidConfig"
    decisive: ["Malformed JSON"]
    log: |2+
      [2026-12-30 04:25:01.99475] [27] [info] Starting the shop
      Can't load configuration from file "/app/shop.json": Malformed JSON: Expected comma or right curly bracket while parsing object at line 3, offset 2 at /usr/share/perl5/Mojolicious/Plugin/JSONConfig.pm line 10.
      Compilation failed in require at shop.pl line 3.
  - name: "database-down"
    broken: "The database is not running."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 115
    cause: "DependencyUnreachable"
    decisive: ["Connection refused"]
    log: |2+
      [2026-12-30 04:25:03.63158] [27] [info] Starting the shop
      DBI connect('dbname=shop;host=db.shop.invalid','app',...) failed: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: Connection refused
      	Is the server running on that host and accepting TCP/IP connections? at ./startup.pl line 2.
      Compilation failed in require at shop.pl line 3.
  - name: "read-only-log"
    broken: "It logs to a file on a read-only root."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 30
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system"]
    log: |2+
      [2026-12-30 04:25:03.81697] [29] [info] Starting the shop
      Can't open file "/app/production.log": Read-only file system at /usr/share/perl5/Mojo/Log.pm line 19.
      Compilation failed in require at shop.pl line 3.
  - name: "undefined-value"
    broken: "Start-up code calls a method on undef."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 255
    cause: "UnhandledException"
    decisive: ["Can't call method \"name\" on an undefined value"]
    log: |2+
      [2026-12-30 04:25:03.78072] [27] [info] Starting the shop
      Can't call method "name" on an undefined value at ./startup.pl line 2.
      Compilation failed in require at shop.pl line 3.
  - name: "no-token"
    broken: "API_TOKEN is not set."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 255
    cause: "MissingEnvVar"
    decisive: ["API_TOKEN is required"]
    log: |2+
      [2026-12-30 04:25:03.58601] [27] [info] Starting the shop
      API_TOKEN is required at ./startup.pl line 1.
      Compilation failed in require at shop.pl line 3.
  - name: "healthy"
    broken: "Nothing: some requests die, and then it is killed."
    command: ["perl", "shop.pl", "daemon", "-l", "http://127.0.0.1:3000"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      [2026-12-30 04:25:04.43590] [27] [info] Starting the shop
      [2026-12-30 04:25:04.44248] [27] [info] Listening at "http://127.0.0.1:3000"
      [2026-12-30 04:25:04.49597] [27] [trace] [3yS69TupbTss] GET "/"
      [2026-12-30 04:25:04.49683] [27] [trace] [3yS69TupbTss] 200 OK (0.000864s, 1157.407/s)
      [2026-12-30 04:25:04.53119] [27] [trace] [eBUr1NfIIwY4] GET "/report"
      [2026-12-30 04:25:04.53173] [27] [trace] [eBUr1NfIIwY4] Routing to a callback
      [2026-12-30 04:25:04.53234] [27] [error] [eBUr1NfIIwY4] Cannot open report: No such file or directory at shop.pl line 5.

      [2026-12-30 04:25:04.53297] [27] [trace] [eBUr1NfIIwY4] Template "exception.development.html.ep" not found
      [2026-12-30 04:25:04.53307] [27] [trace] [eBUr1NfIIwY4] Template "exception.html.ep" not found
      [2026-12-30 04:25:04.53314] [27] [trace] [eBUr1NfIIwY4] Rendering template "mojo/debug.html.ep"
      [2026-12-30 04:25:04.55942] [27] [trace] Your secret passphrase needs to be changed
      [2026-12-30 04:25:04.56124] [27] [trace] [eBUr1NfIIwY4] 500 Internal Server Error (0.030027s, 33.303/s)
      [2026-12-30 04:25:04.58311] [27] [trace] [Ijjb5611bkbi] GET "/wp-login.php"
      [2026-12-30 04:25:04.58378] [27] [trace] [Ijjb5611bkbi] Template "not_found.development.html.ep" not found
      [2026-12-30 04:25:04.58389] [27] [trace] [Ijjb5611bkbi] Template "not_found.html.ep" not found
      [2026-12-30 04:25:04.58396] [27] [trace] [Ijjb5611bkbi] Rendering cached template "mojo/debug.html.ep"
      [2026-12-30 04:25:04.59427] [27] [trace] [Ijjb5611bkbi] 404 Not Found (0.01113s, 89.847/s)
      [2026-12-30 04:25:04.61550] [27] [trace] [W57T0qNHoxwZ] GET "/report"
      [2026-12-30 04:25:04.61590] [27] [trace] [W57T0qNHoxwZ] Routing to a callback
      [2026-12-30 04:25:04.61663] [27] [error] [W57T0qNHoxwZ] Cannot open report: No such file or directory at shop.pl line 5.

      [2026-12-30 04:25:04.61701] [27] [trace] [W57T0qNHoxwZ] Template "exception.development.html.ep" not found
      [2026-12-30 04:25:04.61715] [27] [trace] [W57T0qNHoxwZ] Template "exception.html.ep" not found
      [2026-12-30 04:25:04.61725] [27] [trace] [W57T0qNHoxwZ] Rendering cached template "mojo/debug.html.ep"
      [2026-12-30 04:25:04.62812] [27] [trace] [W57T0qNHoxwZ] 500 Internal Server Error (0.012603s, 79.346/s)
      [2026-12-30 04:25:04.65431] [27] [trace] [aiBgeR2jVLqN] GET "/"
      [2026-12-30 04:25:04.65727] [27] [trace] [aiBgeR2jVLqN] 200 OK (0.002925s, 341.880/s)
