# Written by hack/record.
program: "make"
version: "4.3"
language: "C"
batch: 2
recordings:
  - name: "no-compiler"
    broken: "The compiler is not in the image."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "CommandNotFound"
    decisive: ["make: clang: No such file or directory"]
    log: |2+
      make: Entering directory '/app'
      clang -Wall -Wextra -o /data/shop errors.c main.c 
      make: clang: No such file or directory
      make: *** [Makefile:5: /data/shop] Error 127
      make: Leaving directory '/app'
  - name: "no-library"
    broken: "A library that it links is not in the image."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "MissingModule"
    decisive: ["cannot find -lrdkafka"]
    log: |2+
      make: Entering directory '/app'
      cc -Wall -Wextra -o /data/shop errors.c main.c -lrdkafka
      errors.c: In function ‘fatal_error’:
      errors.c:3:15: warning: comparison of integer expressions of different signedness: ‘int’ and ‘long unsigned int’ [-Wsign-compare]
          3 |   return code < sizeof reason;
            |               ^
      errors.c:2:7: warning: unused variable ‘timeout’ [-Wunused-variable]
          2 |   int timeout;
            |       ^~~~~~~
      /usr/bin/ld: cannot find -lrdkafka: No such file or directory
      collect2: error: ld returned 1 exit status
      make: *** [Makefile:5: /data/shop] Error 1
      make: Leaving directory '/app'
  - name: "no-source"
    broken: "A source file was left out of the checkout."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "MissingFile"
    decisive: ["No rule to make target 'main.c'"]
    log: |2+
      make: Entering directory '/app'
      make: *** No rule to make target 'main.c', needed by '/data/shop'.  Stop.
      make: Leaving directory '/app'
  - name: "full-volume"
    broken: "The volume for its output is full."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "DiskFull"
    decisive: ["No space left on device"]
    log: |2+
      make: Entering directory '/app'
      cc -Wall -Wextra -o /data/shop errors.c main.c 
      errors.c: In function ‘fatal_error’:
      errors.c:3:15: warning: comparison of integer expressions of different signedness: ‘int’ and ‘long unsigned int’ [-Wsign-compare]
          3 |   return code < sizeof reason;
            |               ^
      errors.c:2:7: warning: unused variable ‘timeout’ [-Wunused-variable]
          2 |   int timeout;
            |       ^~~~~~~
      /usr/bin/ld: final link failed: No space left on device
      collect2: error: ld returned 1 exit status
      make: *** [Makefile:5: /data/shop] Error 1
      make: Leaving directory '/app'
  - name: "test-crash"
    broken: "The program under test follows a null pointer."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "NativeCrash"
    decisive: ["Segmentation fault"]
    log: |2+
      make: Entering directory '/app'
      cc -Wall -Wextra -o /data/shop errors.c main.c 
      errors.c: In function ‘fatal_error’:
      errors.c:3:15: warning: comparison of integer expressions of different signedness: ‘int’ and ‘long unsigned int’ [-Wsign-compare]
          3 |   return code < sizeof reason;
            |               ^
      errors.c:2:7: warning: unused variable ‘timeout’ [-Wunused-variable]
          2 |   int timeout;
            |       ^~~~~~~
      /data/shop
      ok 1 - rejects an invalid configuration
      make: *** [Makefile:3: check] Segmentation fault
      make: Leaving directory '/app'
  - name: "compiler-memory"
    broken: "The compiler may not have the memory that it needs."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "OutOfMemory"
    decisive: ["cc1: out of memory"]
    log: |2+
      make: Entering directory '/app'
      cc -Wall -Wextra -o /data/shop errors.c main.c 
      errors.c: In function ‘fatal_error’:
      errors.c:3:15: warning: comparison of integer expressions of different signedness: ‘int’ and ‘long unsigned int’ [-Wsign-compare]
          3 |   return code < sizeof reason;
            |               ^
      errors.c:2:7: warning: unused variable ‘timeout’ [-Wunused-variable]
          2 |   int timeout;
            |       ^~~~~~~

      cc1: out of memory allocating 6000 bytes after a total of 13737984 bytes
      make: *** [Makefile:5: /data/shop] Error 1
      make: Leaving directory '/app'
  - name: "no-variable"
    broken: "RELEASE is not set."
    command: ["make", "-C", "/app", "check"]
    exitCode: 2
    cause: "MissingEnvVar"
    decisive: ["RELEASE is undefined"]
    log: |2+
      make: Entering directory '/app'
      Makefile:2: *** RELEASE is undefined.  Stop.
      make: Leaving directory '/app'
