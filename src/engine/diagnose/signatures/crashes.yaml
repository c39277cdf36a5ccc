# The program died. Rules below priority 20 win only when nothing says more.
- name: gpu-fault
  cause: GpuFault
  priority: 75
  match:
    - 'NVRM: Xid|(?:^|\s)Xid(?: error)?:? (?:\(PCI|\d+\b)|uncorrectable (?:ECC|NVLink)|ECC[ _](?:error|uncorrectable)|fallen off the bus|GPU is lost|GPU requires reset|DEVICE_LOST|DeviceLost|GPU Hang|cudaErrorECC'
    - 'Unable to determine the device handle for GPU'
  summary: 'The GPU or its driver has failed[: {message}].'
  suggestions:
    - Check nvidia-smi -q and the node's kernel log for Xid errors, and take the node out of service until the GPU is reset or replaced.
  examples:
    - 'RuntimeError: CUDA error: uncorrectable ECC error encountered'

- name: gpu-unusable
  cause: GpuFault
  priority: 53
  confidence: Medium
  match:
    - 'unspecified launch failure|CUDA_ERROR_(?:LAUNCH_FAILED|UNKNOWN|NO_DEVICE|SYSTEM_NOT_READY)|CUDA (?:error: )?unknown error|busy or unavailable|system not yet initialized|Memory access fault by GPU'
    - 'Failed to initialize NVML|Driver/library version mismatch|CUDA driver version is insufficient|no CUDA-capable device|No CUDA GPUs are available|Found no NVIDIA driver|NVIDIA driver on your system is too old|couldn.t communicate with the NVIDIA driver'
    - 'no kernel image is available|CUDA_ERROR_(?:NOT_INITIALIZED|SYSTEM_DRIVER_MISMATCH)|forward compatibility was attempted|CUDA driver initialization failed|NVMLError|not compiled with CUDA|torch\.cuda\.is_available\(\) is False'
  summary: 'The program cannot use its GPU[: {message}].'
  suggestions:
    - Check that the Pod requests a GPU, that nvidia-smi works on the node, and that its driver suits the image's CUDA version.
  examples:
    - 'Failed to initialize NVML: Driver/library version mismatch'

- name: native-crash
  cause: NativeCrash
  priority: 38
  match:
    - '(?P<signal>SIGSEGV|SIGFPE|Segmentation fault)\b'
    - 'segfault|(?:signal|exitcode ?:) -?11\b|fatal error has been detected by the Java Runtime|AccessViolationException|unexpected signal during runtime execution|AddressSanitizer'
    - '(?P<signal>double free or corruption|stack smashing detected|buffer overflow detected|corrupted (?:size vs|double-linked list|top size)|(?:free|malloc|realloc|munmap_chunk)\(\): \w+ \w+)'
  unless: ['^\[signal SIG|handlers? for|install\w* .{0,20}handler']
  summary: 'The program crashed in native code[ ({signal})].'
  suggestions:
    - Try another version of the image, check its native libraries against its libc, and report the stack trace to the program's authors.
  examples:
    - "# A fatal error has been detected by the Java Runtime Environment:\n#  SIGSEGV (0xb) at pc=0x00007f, pid=1, tid=7"
    - "Fatal Python error: Segmentation fault\n\nCurrent thread 0x00007f (most recent call first):\n  File \"a.py\", line 3 in <module>"

- name: bad-access-or-instruction
  cause: NativeCrash
  priority: 38
  confidence: Medium
  match: ['(?P<signal>SIGBUS|SIGILL|Illegal instruction|Bus error)\b']
  unless: ['^\[signal SIG|handlers? for|install\w* .{0,20}handler']
  summary: 'The program crashed in native code[ ({signal})].'
  suggestions:
    - After a bus error, check whether /dev/shm is full, and huge pages. After an illegal instruction, check that the node's processor has the features that the build assumes.
  examples:
    - 'Bus error (core dumped)'

- name: aborted
  cause: NativeCrash
  priority: 9
  confidence: Medium
  match:
    - '\bSIGABRT\b|Aborted +(?:\(core dumped\)|$)|Assertion .{1,200} failed|Assertion failed|Check failed: |Fatal Python error|terminate called|core dumped'
    - '^FATAL ERROR: v8::|^# Fatal (?:error|process)|Trace/breakpoint trap|\bSIG(?:TRAP|SYS)\b|^\S*\s?\[BUG\] '
  summary: 'The program aborted in native code[: {message}].'
  suggestions:
    - Report the failed check and the stack trace to the program's authors.
  examples:
    - "server: db.c:88: put: Assertion `n > 0' failed."

# Only these are surely the program's own fault. Any other exception may wrap a cause that no signature knows.
- name: programming-error
  cause: UnhandledException
  priority: 12
  match:
    - '(?P<what>[\w.]*\b(?:(?:Type|Attribute|Index|Name|UnboundLocal|ZeroDivision|Reference|Range|Recursion|StackOverflow|Assertion)Error|(?:NullPointer|NullReference|\w*IndexOutOf\w+|ClassCast|InvalidCast|Arithmetic|DivideByZero|ConcurrentModification)Exception)(?:: .*|$))'
    - '(?P<what>undefined (?:local variable or )?method .*)'
    - '(?:panic|fatal error): (?P<what>(?:runtime error|assignment to entry in nil map|interface conversion|concurrent map|send on closed|close of ).*)'
    - '(?P<what>index out of bounds: the len.*|called .Option::unwrap\(\). on a .None. value|attempt to \w+ (?:with overflow|by zero))'
  unless: ['NoneType.{0,80}(?:int\(\)|environ)|int\(\) argument|str expected, not NoneType|ERR_INVALID|fetch failed|^\s*(?:except|raise|catch|throw) ']
  tags: [NeedsOwnFrame]
  summary: 'The program stopped on an error in its own code[: {what}].'
  suggestions: &bug
    - This is an error in the program, or input that it does not expect. The stack trace shows where.
  examples:
    - "Unhandled exception. System.NullReferenceException: Object reference not set to an instance of an object.\n   at A.Program.Main()"

- name: panic
  cause: UnhandledException
  priority: 11
  confidence: Medium
  match:
    - '^panic: |^fatal error: (?:concurrent map|all goroutines|stack overflow|sync: )|Observed a panic|panicked at|has overflowed its stack|^Stack overflow\.'
  summary: 'The program panicked[: {message}].'
  suggestions: *bug
  examples:
    - 'panic: the cache is inconsistent'

- name: exception
  cause: UnhandledException
  priority: 12
  confidence: Medium
  match:
    - '(?:^|[\s\]])(?P<what>(?-i:(?:[\w$]+(?:\.|::))*(?:[A-Z][\w$]*(?:Error|Exception)|Exception))(?: \[\w+\]| \(\w+\))?(?:: .*|$))'
    - ':\d+:in .{1,100}: (?P<what>.*\((?-i:[A-Z][\w:]+)\))$'
    - 'Uncaught (?P<what>.+)'
    - '^(?P<what>(?-i:(?:[a-z_]\w*\.){2,}[A-Z]\w+): .*)'
  unless: ['ChildFailedError|HaltServer|^\s*(?:except|raise|catch|throw) ']
  summary: 'The program stopped on an exception that it did not handle[: {what}].'
  suggestions: *bug
  examples:
    - "PHP Fatal error:  Uncaught Error: Call to a member function id() on null in /app/a.php:3\nStack trace:\n#0 {main}"

- name: uncaught
  cause: UnhandledException
  priority: 5
  confidence: Medium
  match:
    - 'Exception in thread "|Unhandled (?:exception|rejection|promise rejection|.error. event)|UnhandledPromiseRejection|uncaughtException|^\*\* \(\w+|PHP (?:Fatal|Parse) error|^Execution halted'
    - '^Node\.js v\d|Traceback \(most recent call last\)'
    - '^\s*(?:Parse error: syntax|Fatal error: )|^\s*In \w+\.php line \d+|^\s*\[[\w\\]+(?:Exception|Error)\]|^stack traceback:|Crash dump is being written| at \S+\.p[lm] line \d+'
  summary: 'The program stopped on an exception that it did not handle[: {message}].'
  suggestions: *bug
  examples:
    - '** (MatchError) no match of right hand side value: :error'
    - 'Parse error: syntax error, unexpected token in /app/a.php on line 4'

- name: told-to-stop
  cause: Killed
  priority: 20
  confidence: Medium
  match:
    - '(?:received|caught|got|handling)(?: \w+){0,2}:? \W?(?:SIG(?:TERM|INT|QUIT)|signal:? \W?(?:15\b|term|interrupt|SIGTERM))'
    - '(?:SIGTERM|signal 15|termination signal|shutdown signal)\W{0,3}(?:\(SIGTERM\) )?(?:signal )?(?:received|caught)|received (?:a )?(?:termination|shutdown) signal|KeyboardInterrupt|SignalException|^Terminated$'
  summary: The program was told to stop with a signal, and nothing shows who sent it.
  suggestions:
    - 'Look for what stopped it at that time: a probe, a node shutdown, a runtime restart, or a supervisor in the container.'
  examples:
    - "INFO serving\nINFO received SIGTERM, shutting down\nERROR flush: dial tcp 10.0.0.4:4317: connect: connection refused"
