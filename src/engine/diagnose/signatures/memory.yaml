# Memory running out, as the program saw it. A kill by the kernel is read from the status, in memory.rs.
- name: gpu-out-of-memory
  cause: GpuOutOfMemory
  priority: 76
  match:
    - '(?:CUDA|HIP|XPU|NPU|MPS backend) out of memory(?:\. Tried to allocate (?P<size>[\d.]+ ?\w+))?'
    - '(?:cuda|hip|gpu|nccl|cublas|cudnn).{0,300}out of memory|out of memory.{0,80}(?:cuda|gpu|device)'
    - 'CUDA_ERROR_OUT_OF_MEMORY|cudaErrorMemoryAllocation|hipErrorOutOfMemory|ErrorOutOfDeviceMemory'
    - 'CU(?:BLAS|DNN|SPARSE|FFT)_(?:STATUS_)?ALLOC_FAILED|cudaMalloc failed|(?:cupy|torch)\.[\w.]*OutOfMemoryError'
    - 'OOM when allocating tensor|Allocator \(GPU\w*\) ran out of memory'
    - 'RESOURCE_EXHAUSTED: (?:Out of memory|.{0,40}failed to allocate)|ResourceExhaustedError.{0,80}(?:OOM|allocate)'
    - 'No available memory for the cache blocks|larger than the (?:available KV cache|maximum number of tokens that can be stored in KV cache)'
    - 'Free memory on device .{0,60} is less than desired|not enough GPU memory|Not enough memory to handle \d+ prefill'
    - '(?:failed|unable) to allocate CUDA\d* buffer|BFCArena.{0,200}Failed to allocate memory'
  unless: ['DefaultCPUAllocator|device:CPU:0 by allocator cpu']
  summary: 'The GPU ran out of memory[ while allocating {size}].'
  suggestions:
    - Lower the batch size or sequence length, use mixed precision or a smaller model, or move to a larger GPU. The container's memory limit has no effect on this.
    - Check with nvidia-smi that nothing else is using the same GPU.
  examples:
    - 'ValueError: No available memory for the cache blocks. Try increasing `gpu_memory_utilization`'
    - 'RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`'

- name: shared-memory
  cause: SharedMemoryExhausted
  priority: 78
  match:
    - 'insufficient shared memory|out of shared memory|not enough shared memory|shared memory limit'
    - '(?:/dev/shm|shared[ _-]memory|\bshm|/torch_\d|/psm_|SemLock).{0,200}(?:No space left|too small|not enough|insufficient|is full)'
    - '(?:No space left|not enough|insufficient|exceeds).{0,120}(?:/dev/shm|shared memory|\bshm)'
    - 'DataLoader worker .{0,40}killed by signal: Bus error'
    - 'Error while creating shared memory segment|(?:failed|unable) to (?:extend|allocate|resize) (?:/dev/shm|shared memory|shm)'
    - 'unable to write to file </torch_|ORA-00845|session deleted because of page crash'
  unless: ['max_locks_per_transaction|ERROR: +out of shared memory']
  summary: Shared memory ran out; a container's /dev/shm holds only 64Mi unless a volume is mounted there.
  suggestions:
    - 'Mount an emptyDir with medium: Memory at /dev/shm, with a larger sizeLimit if it has one. Its contents count towards the memory limit.'
  examples:
    - "RuntimeError: DataLoader worker (pid 93) is killed by signal: Bus error. It is possible that dataloader's workers are out of shared memory."
    - 'psycopg2.errors.DiskFull: could not resize shared memory segment "/PostgreSQL.12" to 8388608 bytes: No space left on device'
    - "dd: error writing '/dev/shm/x': No space left on device"
    - "w:1:1 [0] misc/shmutils.cc:72 NCCL WARN Error: failed to extend /dev/shm/nccl-a to 9637892 bytes\nw:1:1 [0] NCCL INFO transport/shm.cc:114 -> 2\nw:1:1 [0] NCCL INFO init.cc:1079 -> 2\ntorch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:275, unhandled system error\n"

- name: jvm-heap
  cause: RuntimeHeapExhausted
  priority: 74
  match:
    - 'java\.lang\.OutOfMemoryError(?:: (?P<area>[A-Za-z][\w -]{3,50}))?'
    - '(?P<area>Java heap space|GC overhead limit exceeded)'
    - 'OutOfDirectMemoryError'
  unless:
    - '-XX:\S*OutOfMemory|unable to create (?:new )?native thread'
  summary: 'The JVM ran out of its own memory[ ({area})], below the container''s limit.'
  suggestions:
    - Raise that area's size (-Xmx or -XX:MaxRAMPercentage for the heap, which defaults to a quarter of the limit), or find the leak with -XX:+HeapDumpOnOutOfMemoryError.
  examples:
    - 'Exception in thread "http-nio-8080-Poller" java.lang.OutOfMemoryError: GC overhead limit exceeded'

- name: v8-heap
  cause: RuntimeHeapExhausted
  priority: 74
  match:
    - 'JavaScript heap out of memory|Reached heap limit|Ineffective mark-compacts|Fatal javascript (?:OOM|out of memory)'
    - 'ERR_WORKER_OUT_OF_MEMORY|Allocation failed - process out of memory'
  summary: Node.js reached its heap limit.
  suggestions:
    - 'Raise it with NODE_OPTIONS=--max-old-space-size=MEGABYTES, or find the leak with a heap snapshot.'
  examples:
    - "<--- JS stacktrace --->\nFATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory\n 1: 0xb7a940 node::Abort() [node]\n 2: 0xa8e823  [node]\nAborted (core dumped)\n"

- name: runtime-heap
  cause: RuntimeHeapExhausted
  priority: 72
  match:
    - '(?:Allowed memory size|Hard memory limit) of (?P<size>\d+ bytes) exhausted'
    - 'System\.OutOfMemoryException|^Out of memory\.$|GC heap initialization failed'
    - 'eheap_alloc: Cannot allocate|Heap exhausted|cannot allocate vector of size|vector memory (?:exhausted|limit)'
  summary: 'The language runtime reached its own memory limit[ of {size}].'
  suggestions:
    - Raise the runtime's limit (memory_limit for PHP; for .NET, the container's limit, of which the heap gets 75%), or reduce what the program holds at once.
  examples:
    - 'PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes) in /app/a.php on line 9'

- name: allocation-failed
  cause: OutOfMemory
  priority: 58
  confidence: Medium
  match:
    - '\bMemoryError\b|_ArrayMemoryError|NoMemoryError|std::bad_alloc|Cannot allocate memory|\bENOMEM\b'
    - 'runtime: out of memory|fatal error: out of memory|memory allocation of \d+ bytes failed|DefaultCPUAllocator: (?:can.t allocate|not enough)'
    - 'insufficient memory for the Java Runtime|Could not reserve enough space for|Native memory allocation \(\w+\) failed'
    - 'ray\.exceptions\.OutOfMemoryError|node running low on memory|: out of memory\b'
  summary: 'The program could not allocate memory[: {message}].'
  suggestions: &limit
    - Compare what it needs with the container's memory limit and the node's free memory.
  examples:
    - "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc"

- name: child-killed
  cause: OutOfMemory
  priority: 36
  confidence: Medium
  match:
    - '^Killed$|\d+ Killed(?:  |$)|signal: killed|killed by signal:? (?:9|Killed|SIGKILL)'
    - 'Perhaps out of memory|exited prematurely: signal 9|terminated (?:by|due to|with) (?:signal 9|SIGKILL)|died with <Signals\.SIGKILL'
    - 'exitcode ?: -9\b|Signal 9 \(SIGKILL\) received|SIGKILL\(-9\)|return code -9\b|OOM[ -]?kill'
  summary: A process in the container was killed with SIGKILL, most likely by the kernel for its memory use.
  suggestions: *limit
  examples:
    - "loading\n/run.sh: line 4:    12 Killed                  python train.py"
