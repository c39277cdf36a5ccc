# The program, or something that it is made of, is not there or cannot be run.
- name: exec-format
  cause: WrongArchitecture
  priority: 76
  match:
    - '(?:exec |: )(?P<program>[\w./-]+): (?:cannot execute binary file: )?exec format error'
    - 'exec container process `(?P<program>[^`]+)`: exec format error'
    - 'exec format error|cannot execute binary file|ENOEXEC'
  tags: [ExecFormat]
  summary: 'The program[ {program}] is built for another processor architecture (exec format error).'
  suggestions:
    - Build the image for the node's architecture, or for several with docker buildx --platform, or select suitable nodes with kubernetes.io/arch.
  examples:
    - 'standard_init_linux.go:211: exec user process caused "exec format error"'

- name: foreign-binary
  cause: WrongArchitecture
  priority: 74
  confidence: Medium
  match:
    - 'CPU does not support x86-64-v\d|requires a CPU with AVX|can only be run on AMD64 processors with|CPU ISA level is lower'
    - 'compiled to use \w+ instructions, but these aren.t available|requires ARMv8\.\d'
    - 'wrong ELF class|invalid ELF header|line 1: .{0,8}ELF|: 1: .{0,8}ELF|Could not open ./lib(?:64)?/ld-linux|Unsupported system page size'
    - '^[\w./-]+: (?:line )?1: syntax error: (?:unexpected "?[()]|"[()]" unexpected|word unexpected \(expecting "\)"|unterminated quoted string)'
  unless: ['^(?:/bin/)?(?:ba)?sh: |\.sh: ']
  summary: 'The image needs a kind of processor that this node does not have[: {message}].'
  suggestions:
    - Use a build that suits the node's processor, or run on nodes that suit the build.
  examples:
    - 'Fatal glibc error: CPU does not support x86-64-v2'

- name: windows-line-breaks
  cause: CommandNotExecutable
  priority: 70
  match: ['\w(?:\\r|\r|\^M)\W{0,4}: (?:No such file|bad interpreter|(?:command )?not found)|\$''\\r'': command not found|unexpected token .{0,12}\\r''']
  summary: A script cannot be run, because its lines end in Windows line breaks.
  suggestions:
    - Convert it with dos2unix, and keep it so with "*.sh text eol=lf" in .gitattributes.
  examples: ['/usr/bin/env: ‘bash\r’: No such file or directory']

- name: interpreter-missing
  cause: CommandNotFound
  priority: 68
  match:
    - '^exec (?P<program>\S+): no such file or directory'
    - 'exec container process [^`]*`(?P<program>[^`]+)`: no such file or directory'
    - 'exec (?:user|container) process.{0,80}no such file or directory'
    - '(?P<program>[^\s:]+): (?:\S+: bad interpreter: No such file|cannot execute: required file not found)'
  summary: 'The command[ {program}] cannot start, because it or its interpreter is not in the image.'
  suggestions:
    - 'If the file is there, its #! line names a shell that the image lacks or ends in a Windows line break, or it is linked against another libc (glibc or musl).'
  examples:
    - 'exec /app/start.sh: no such file or directory'
    - 'exec container process (missing dynamic library?) `/app/server`: No such file or directory'

- name: command-not-found
  cause: CommandNotFound
  priority: 62
  match:
    - '(?P<program>[^\s:]+): command not found'
    - 'command not found(?:: (?P<program>\S+))?'
    - '(?:sh|: line \d+|: \d+|exec|eval): (?P<program>[^\s:]+): not found$'
    - 'exec: "(?P<program>[^"]+)": (?:executable file not found|stat )'
    - '(?:exec:? |fork/exec )(?P<program>[^\s:]+)(?: failed)?: No such file or directory'
    - '(?:env|nohup|su-exec|gosu|xargs|timeout): (?:can.t execute |failed to run command )?\W{0,3}(?P<program>[\w./-]+)\W{0,3}: No such file'
    - '\[dumb-init\] (?P<program>\S+): No such file|executable file not found'
    - '^(?:/usr)?(?:/bin/)?(?:ba|a|da)?sh: (?:line \d+: )?(?P<program>[^\s:]+): No such file or directory'
    - '\bspawn(?:Sync)? (?P<program>\S+) ENOENT'
    - 'Cannot run program "(?P<program>[^"]+)".{0,200}error=2,'
    - '^make(?:\[\d+\])?: (?P<program>[\w-]+): No such file or directory'
    - 'Missing script: \W?(?P<program>[\w:-]+)|The application .{1,80} does not exist'
  tags: [NeedsOperand]
  summary: 'The command[ {program}] is not in the image, or not on its PATH.'
  suggestions:
    - Check the spelling, and that this tag of the image has it; slim and distroless images lack most tools.
  examples:
    - 'sh: pyton: not found'

- name: shell-cannot-find
  cause: CommandNotFound
  priority: 53
  confidence: Medium
  match: ['^\S+: line \d+: (?P<program>\S*(?:/s?bin/[^\s:]+|\.sh)): No such file or directory']
  summary: 'A script runs a command that is not in the image[: {program}].'
  suggestions:
    - Check the path against this tag of the image, and that no volume is mounted over it.
  examples:
    - '/run.sh: line 3: /opt/tool/bin/migrate: No such file or directory'

- name: command-not-executable
  cause: CommandNotExecutable
  priority: 69
  match:
    - '(?:exec:? |fork/exec |can.t execute )["'']?(?P<program>[^\s:"'']+)\W?(?: failed)?: (?:cannot execute: )?(?:Permission denied|operation not permitted|is a directory)'
    - 'exec container process `(?P<program>[^`]+)`: (?:permission denied|operation not permitted)'
    - 'exec (?:user|container) process.{0,80}(?:permission denied|operation not permitted)'
    - '(?:sh|: line \d+|: \d+|\[dumb-init\]):? (?P<program>\S*(?:/s?bin/[^\s:]+|\.sh|/gradlew|/mvnw|entrypoint)): Permission denied'
    - 'bad interpreter: Permission denied|\bspawn(?:Sync)? (?P<program>\S+) EACCES|Cannot run program.{0,200}error=13,'
  summary: 'The command[ {program}] exists but may not be executed.'
  suggestions:
    - 'Set its run bit in the image (chmod +x), or defaultMode: 0755 if it comes from a ConfigMap. A binary with file capabilities also needs them in the securityContext.'
  examples:
    - '/bin/sh: 1: /scripts/run.sh: Permission denied'

- name: missing-module
  cause: MissingModule
  priority: 63
  match:
    - 'No module named \W?(?P<module>[\w.-]+)'
    - 'Cannot find (?:module|package) \W(?P<module>[^\s''"]+)'
    - 'cannot load such file -- (?P<module>\S+)'
    - '(?:ClassNotFoundException|NoClassDefFoundError|Could not find or load main class):? (?P<module>[\w.$/]+)'
    - 'Could not load file or assembly \W(?P<module>[\w.]+)'
    - 'Can.t locate (?P<module>\S+\.pm) in @INC'
    - 'there is no package called \W+(?P<module>[\w.]+)'
    - '(?:Class|Interface|Trait) \W(?P<module>[\w\\]+)\W not found'
    - 'Could not find (?:gem )?\W?(?P<module>[\w.-]+).{0,200} in (?:any of the|locally installed gems)'
    - '(?:Cannot load driver class|Failed to load driver class|Can.t load plugin):? (?P<module>\S+)'
    - 'Module not found: (?:Error: )?Can.t resolve \W(?P<module>[^\s''"]+)'
    - 'fatal error: (?P<module>\S+\.h(?:pp)?): No such file'
    - 'cannot find -l(?P<module>[\w+-]+)|unable to find library -l'
    - 'MODULE_NOT_FOUND|GemNotFound|DistributionNotFound|PackageNotFoundError|No suitable driver|could not find driver'
    - 'ImportError: .{0,200}(?:pip install|not installed|requires the)|Error loading \w+ module|Failed opening required .{0,80}autoload'
    - 'You must install or update \.NET|The framework .{1,80} was not found|Couldn.t find a valid ICU package'
    - '(?:Could not|Failed to|Unable to|Couldn.t) import (?:module )?\W?(?P<module>[\w.]+)'
    - 'module .(?P<module>[\w.]+). not found|Class not found|no main manifest attribute|Call to undefined function'
  unless: ['Could not initialize class']
  tags: [NeedsOperand]
  summary: 'The image lacks a module that the program needs[: {module}].'
  suggestions:
    - Add it to the image's dependencies, or check the image tag, the working directory, and that no volume is mounted over it.
  examples:
    - "ModuleNotFoundError: No module named 'a'"

- name: missing-library
  cause: MissingModule
  priority: 64
  match:
    - '(?P<module>[\w.+-]+): cannot open shared object file'
    - 'Error loading shared library (?P<module>[^\s:]+)'
    - 'version \W(?P<module>(?:GLIBC|GLIBCXX|CXXABI|OPENSSL)_[\w.]+)\W not found'
    - 'no (?P<module>\S+) in java\.library\.path|error while loading shared libraries|Unable to load shared library|DllNotFoundException'
    - 'undefined symbol: (?P<module>\w+)|Error relocating .{1,200}symbol not found'
  unless: ['Permission denied|Operation not permitted']
  tags: [NeedsOperand]
  summary: 'The image lacks a shared library that the program needs[: {module}].'
  suggestions:
    - 'Install it, or build the program on the same base image that runs it. GPU driver libraries appear only when the Pod requests a GPU.'
  examples:
    - '/app: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory'

- name: mismatched-module
  cause: MissingModule
  priority: 41
  confidence: Medium
  match: ['ImportError: |\(LoadError\)|UnsatisfiedLinkError|UnsupportedClassVersionError|NoSuchMethodError']
  summary: 'A module is missing from the image, or is the wrong version[: {message}].'
  suggestions:
    - Pin the dependency to a version that the program works with, and rebuild the image.
  examples:
    - "ImportError: cannot import name 'soft_unicode' from 'markupsafe'"

- name: service-account-token
  cause: MissingFile
  priority: 66
  match:
    - 'serviceaccount/(?:token|ca\.crt|namespace).{0,20}no such file|(?:no such file|ENOENT).{0,60}serviceaccount/(?:token|ca\.crt|namespace)'
    - 'Service token file does not exist'
  tags: [ServiceAccountToken]
  summary: The service account's token is not mounted at /var/run/secrets/kubernetes.io/serviceaccount, and the program needs it.
  suggestions:
    - 'Set automountServiceAccountToken: true on the Pod; it is false there or on its ServiceAccount.'
  examples:
    - 'panic: open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory'

- name: missing-file
  cause: MissingFile
  priority: 50
  match:
    - 'No such file or directory|\bENOENT\b|FileNotFound(?:Error|Exception)|NoSuchFileException|DirectoryNotFoundException'
    - 'Unable to access jarfile (?P<path>\S+)|Could not open input file|Could not find (?:file|a part of the path)'
    - '(?:cannot|can.t|could not|couldn.t|unable to|failed to) (?:find|locate) [^,;]{0,40}(?:file|directory)\b'
    - '(?:^|\s)\W?(?P<path>/[\w./-]+)\W? (?:does not exist|doesn.t exist|not found|is missing)'
    - '\bno [\w ]{0,24}file (?:was )?found|can.t (?:open|cd to) /\S+$|cannot open \S+: No such file|no file named|code: 2, kind: NotFound|missing (?:\w+ )?file\b'
    - 'does not appear to have a file named|Failed to find any matching files|No files? (?:were )?(?:found|matched)|cannot find the (?:file|path) specified|NoSuchKey|cannot be opened because it does not exist'
  unless: ['\b(?:GET|POST|HEAD) /|\.sock(?:et)?\b.{0,20}connect|dial unix|on socket|(?:relation|column|database|table|role) "']
  tags: [NeedsOperand]
  summary: 'A file or directory that the program needs does not exist[: {path}].'
  suggestions:
    - Check the path, and that the image or a mounted volume provides it.
  examples:
    - 'cat: /a: No such file or directory'

# In the program's own words, which are less sure than the system's.
- name: file-said-to-be-missing
  cause: MissingFile
  priority: 44
  confidence: Medium
  match:
    - '(?:file|directory|folder|path)\b\S*(?: +\S+){0,5} (?:does not exist|doesn.t exist|not found|not be found|is missing)'
    - 'No such file\b|(?:file|directory) \W?[\w.-]*[./][\w./-]+\W? missing'
  unless: ['\b(?:GET|POST|HEAD) /|(?:relation|column|database|table|role) "|(?:field|key|property|section) \S+ (?:is )?(?:not found|missing)']
  summary: 'A file or directory that the program needs does not exist[: {path}].'
  suggestions:
    - Check the path, and that the image or a mounted volume provides it.
  examples:
    - 'ERROR model directory weights does not exist'

- name: wrong-kind-of-file
  cause: MissingFile
  priority: 42
  confidence: Medium
  match: ['\bis a directory|\bnot a directory|\bE(?:ISDIR|NOTDIR)\b']
  summary: 'A path is a directory where a file is expected, or the reverse[: {path}].'
  suggestions:
    - A subPath or hostPath that names nothing is created as an empty directory, so check the volume's keys and the mount.
  examples:
    - '{"level":"fatal","msg":"failed to load config","error":"read /etc/app.yaml: is a directory"}'
