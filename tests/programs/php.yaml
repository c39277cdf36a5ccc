# Written by hack/record.
program: "php"
version: "8.2.37"
language: "PHP"
batch: 1
recordings:
  - name: "memory-limit"
    broken: "An export holds more rows than memory_limit allows."
    command: ["php", "-d", "memory_limit=32M", "worker.php"]
    exitCode: 255
    cause: "RuntimeHeapExhausted"
    decisive: ["Allowed memory size of"]
    log: |2+
      Exporting orders
      PHP Fatal error:  Allowed memory size of 33554432 bytes exhausted (tried to allocate 2097152 bytes) in /app/worker.php on line 1
  - name: "no-vendor"
    broken: "The image was built without its vendor folder."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "MissingFile"
    also: "MissingModule"
    decisive: ["vendor/autoload.php"]
    log: |2+
      PHP Warning:  require(/app/vendor/autoload.php): Failed to open stream: No such file or directory in /app/worker.php on line 1
      PHP Fatal error:  Uncaught Error: Failed opening required '/app/vendor/autoload.php' (include_path='.:/usr/share/php') in /app/worker.php:1
      Stack trace:
      #0 {main}
        thrown in /app/worker.php on line 1
  - name: "no-driver"
    broken: "The MySQL driver is not in the image."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "MissingModule"
    decisive: ["could not find driver"]
    log: |2+
      PHP Fatal error:  Uncaught PDOException: could not find driver in /app/worker.php:1
      Stack trace:
      #0 /app/worker.php(1): PDO->__construct()
      #1 {main}
        thrown in /app/worker.php on line 1
  - name: "no-table"
    broken: "The migration that adds its table has not run."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "SchemaMismatch"
    decisive: ["relation \"jobs\" does not exist"]
    log: |2+
      PHP Fatal error:  Uncaught PDOException: SQLSTATE[42P01]: Undefined table: 7 ERROR:  relation "jobs" does not exist
      LINE 1: select * from jobs limit 1
                            ^ in /app/worker.php:1
      Stack trace:
      #0 /app/worker.php(1): PDO->query()
      #1 {main}
        thrown in /app/worker.php on line 1
  - name: "replica"
    broken: "Its Redis address leads to a replica."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "DependencyError"
    decisive: ["READONLY You can't write against a read only replica"]
    log: |2+
      PHP Fatal error:  Uncaught RedisException: READONLY You can't write against a read only replica. in /app/worker.php:1
      Stack trace:
      #0 /app/worker.php(1): Redis->set()
      #1 {main}
        thrown in /app/worker.php on line 1
  - name: "leaked-files"
    broken: "It leaves every file open."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "LimitReached"
    decisive: ["Too many open files"]
    log: |2+
      Opened part 0
      Opened part 1
      Opened part 2
      Opened part 3
      Opened part 4
      Opened part 5
      Opened part 6
      Opened part 7
      Opened part 8
      Opened part 9
      Opened part 10
      Opened part 11
      Opened part 12
      Opened part 13
      Opened part 14
      Opened part 15
      Opened part 16
      Opened part 17
      Opened part 18
      Opened part 19
      Opened part 20
      Opened part 21
      Opened part 22
      Opened part 23
      Opened part 24
      Opened part 25
      Opened part 26
      Opened part 27
      Opened part 28
      Opened part 29
      Opened part 30
      Opened part 31
      Opened part 32
      Opened part 33
      Opened part 34
      Opened part 35
      Opened part 36
      Opened part 37
      Opened part 38
      Opened part 39
      Opened part 40
      Opened part 41
      Opened part 42
      Opened part 43
      Opened part 44
      Opened part 45
      Opened part 46
      Opened part 47
      Opened part 48
      Opened part 49
      Opened part 50
      Opened part 51
      Opened part 52
      Opened part 53
      Opened part 54
      Opened part 55
      Opened part 56
      Opened part 57
      Opened part 58
      Opened part 59
      PHP Fatal error:  Uncaught RuntimeException: SplFileObject::__construct(/data/part-60.csv): Failed to open stream: Too many open files in /app/worker.php:1
      Stack trace:
      #0 /app/worker.php(1): SplFileObject->__construct()
      #1 {main}
        thrown in /app/worker.php on line 1
  - name: "type-bug"
    broken: "After harmless warnings, a function is given null for a number."
    command: ["php", "worker.php"]
    exitCode: 255
    cause: "UnhandledException"
    decisive: ["must be of type float, null given"]
    log: |2+
      PHP Warning:  file_get_contents(/data/notes/0.txt): Failed to open stream: No such file or directory in /app/worker.php on line 5
      Order 0: 4.8
      PHP Warning:  file_get_contents(/data/notes/1.txt): Failed to open stream: No such file or directory in /app/worker.php on line 5
      Order 1: 10.8
      PHP Warning:  file_get_contents(/data/notes/2.txt): Failed to open stream: No such file or directory in /app/worker.php on line 5
      Order 2: PHP Fatal error:  Uncaught TypeError: withTax(): Argument #1 ($net) must be of type float, null given, called in /app/worker.php on line 6 and defined in /app/worker.php:2
      Stack trace:
      #0 /app/worker.php(6): withTax()
      #1 {main}
        thrown in /app/worker.php on line 2
