# The program refuses its arguments, its settings or its environment.
- name: unknown-argument
  cause: InvalidArguments
  priority: 61
  match:
    - '(?:unknown|unrecogni[sz]ed|unexpected|illegal|invalid|bad|no such|unsupported) (?:shorthand |long |short |command[ -]line |VM )?(?:flag|option|argument|switch)s?(?:\(s\))?:? (?:-- \W?\w|[^\w-]{0,3}(?P<flag>--?\w[\w.-]*))'
    - 'flag provided but not defined: (?P<flag>\S+)'
    - 'unknown (?:shorthand |long |short |command line )?flag|unrecogni[sz]ed (?:VM |command[ -]line )?(?:option|argument|flag)|unknown arguments?:'
    - 'invalid (?:boolean )?(?:value|argument) .{1,120} for (?:flag )?[^\w-]?(?P<flag>--?\w[\w.-]*)'
    - 'Found argument \W(?P<flag>\S+)\W which wasn.t expected'
    - 'error: argument (?P<flag>[^\s:]+)|the following (?:required )?arguments (?:are required|were not provided)'
    - 'flag needs an argument|option requires an argument|required flag\(s\)|Missing (?:required )?(?:option|argument|flag)s?(?::| \W)|unknown (?:sub)?command \W|No such command|accepts (?:at most )?\d+ arg\(s\)|requires at least \d+ arg'
    - '(?:^|\s)[^\w-]?(?P<flag>--\w[\w.-]*)\W? (?:flag |option )?(?:is required|must be|is not (?:a )?(?:valid|supported)|has been removed)'
    - 'Invalid (?:maximum|initial) heap size|Too small (?:maximum|initial) heap|Initial heap size set to a larger|Improperly specified VM option|Could not consume arg|not used by the HfArgumentParser|is not allowed in NODE_OPTIONS'
    - 'Illegal option -|: error: unexpected \S+(?:, try --help)?$|error: expected command but got|Unknown (?:parameter|subcommand)|Unmatched argument|Too many arguments|unexpected (?:extra )?argument'
  unless: ['in (?:the )?config(?:uration)? file']
  tags: [NeedsOperand]
  summary: 'The program refused its command line[ at {flag}].'
  suggestions:
    - Check command and args against this version's --help. Each flag, and each value after a space, must be an element of its own.
  examples:
    - "Unrecognized VM option 'UseConcMarkSweepGC'\nError: Could not create the Java Virtual Machine.\nError: A fatal exception has occurred. Program will exit."
    - "ls: unrecognized option '--colour'\nBusyBox v1.36.1 multi-call binary.\n\nUsage: ls [-1AaCxd] [FILE]...\n\nList directory contents"

- name: usage-text
  cause: InvalidArguments
  priority: 21
  confidence: Medium
  match: ['^usage(?::| of )|(?:try|run|see|use|type) .{0,60}(?:--help|-h|help).? (?:for|to see)|Could not create the Java Virtual Machine']
  tags: [UsageText]
  summary: The program printed its usage instead of running, so its command line is wrong or incomplete.
  suggestions:
    - Check command and args against that usage. Setting command drops the image's own arguments.
  examples:
    - 'Usage: backup SOURCE TARGET'

- name: service-link
  cause: InvalidConfig
  priority: 75
  match:
    - '(?:invalid|pars|convert|format|integer|number|numeric|not a valid|must be|bad|unable|cannot|too many colons|port).{0,200}?(?:[''"`=]|: |value |port |:)(?P<value>tcp://\d+\.\d+\.\d+\.\d+:\d+)'
    - '(?P<value>tcp://\d+\.\d+\.\d+\.\d+:\d+)\W{0,3} ?(?:is not a valid|is not an? (?:int|num)|invalid|too many colons|to (?:type )?(?:int|number))'
    - '^port is deprecated\. Please use \w+'
    - '[\w.\]]:(?P<value>tcp://\d+\.\d+\.\d+\.\d+:\d+)'
  unless: ['^(?:export |declare -x )?\w+=\W?tcp://\S+$|KUBERNETES_PORT\w*\W{1,4}tcp://', '(?:cannot|can.t|not|to|error) connect\b|connect(?:ing|ed)|refused|timeout|timed out|unreachable|listening|already in use']
  tags: [NeedsOperand]
  summary: 'A variable that Kubernetes adds for a Service (NAME_PORT[={value}]) has overwritten one of the program''s settings.'
  suggestions:
    - 'Set enableServiceLinks: false on the Pod, or define that variable yourself, or rename the Service.'
  examples:
    - 'Caused by: java.lang.NumberFormatException: For input string: "tcp://10.96.4.2:6379"'

- name: empty-path
  cause: InvalidConfig
  priority: 58
  confidence: Medium
  match: ['\b(?:mkdir|open|stat|chdir) : no such file|No such file or directory(?:, \w+|:) ''''$|(?:directory|access|open) (?:''''|""): No such file']
  summary: 'The program uses a path that is empty, so the setting for it has no value[: {message}].'
  suggestions:
    - Set the directory or file that this part of the program needs, in its configuration or its variables.
  examples: ['level=error msg="error running" err="mkdir : no such file or directory"']

- name: missing-variable
  cause: MissingEnvVar
  priority: 60
  match:
    - '(?:environment variable|env var(?:iable)?|env)s?:? \W{0,2}(?P<variable>(?-i:[A-Z][A-Z0-9_]+))\W{0,2} ?(?:is |was |are )?(?:not (?:set|defined|found|provided|present|specified)|missing|required|empty|unset|undefined|must be|cannot be empty|needs to be|does not exist)'
    - '\b(?P<variable>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+))\W{0,2} (?:env(?:ironment)? ?(?:var(?:iable)?)? |variable |setting )?(?:is |was |are |has )?(?:not (?:been )?(?:set|defined|provided|specified|found|configured)|missing|required|empty|unset|undefined|mandatory|must (?:be (?:set|defined|provided|specified)|not be empty)|(?:cannot|can.t) be (?:empty|blank)|needs to be|should be set)'
    - '(?:missing|required|undefined|unset|must (?:specify|set|provide|define)|need to (?:specify|set)|please (?:set|provide|specify|define)|set the)(?: (?:the|a|an|one of|value for|key|required|mandatory|following|env|environment|var|variables?|vars))*:? \W{0,2}(?P<variable>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+))'
    - '(?:Could not resolve placeholder|Could not resolve substitution to a value:) \W{1,2}(?P<variable>(?-i:[A-Z][A-Z0-9_]{2,}))\b'
    - '(?P<variable>\w+): (?:unbound variable|parameter (?:null or )?not set)'
    - '(?:environment variable|env var)s?(?: \W{0,2}(?P<variable>\w+)\W{0,2})? (?:is |was |are )?(?:not (?:set|found|defined)|missing|required|must be (?:set|defined)|expected, but not set)'
    - '(?:missing|required|undefined|unset|could not fetch|no such) (?:required |mandatory )?(?:environment variable|env var)s?(?:\(s\))?(?::? \W{0,2}(?P<variable>(?-i:[A-Z][A-Z0-9_]+)))?'
    - 'must be set.{0,120}(?P<variable>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+)) env|(?:value|: ) ?NotPresent\b|password option is not specified|superuser password is not specified'
    - ': (?:line )?\d+: (?P<variable>(?-i:[A-Z][A-Z0-9_]{2,})): .{0,40}(?:set|required|missing|empty|need)'
    - '\b(?P<variable>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+))\W? is a required'
  tags: [NeedsOperand]
  unless: ['[A-Z]\W? setting\b|settings\.[A-Z]']
  summary: 'An environment variable that the program needs is not set[: {variable}].'
  suggestions:
    - 'Add it to the container''s env, from a Secret if it is one.'
  examples:
    - "thread 'main' panicked at src/main.rs:8:40:\ncalled `Result::unwrap()` on an `Err` value: NotPresent"

- name: missing-key
  cause: MissingEnvVar
  priority: 59
  match: ['(?:KeyError:|key not found:) \W(?P<variable>(?-i:[A-Z][A-Z0-9_]{2,}))\b']
  tags: [KeyOfAnyMap]
  summary: 'An environment variable that the program needs is not set[: {variable}].'
  suggestions:
    - 'Add it to the container''s env, from a Secret if it is one.'
  examples: ['config.rb:3:in `fetch'': key not found: "SECRET_KEY" (KeyError)']

- name: missing-setting
  cause: MissingEnvVar
  priority: 43
  confidence: Medium
  match: ['(?-i:\b[A-Z]{4,})\W? (?:is (?:undefined|unset|not (?:set|defined))|must be set)|validation errors? for \w*(?:Settings|Env)|UndefinedValueError|Missing .secret_key_base|You must specify a region|NoRegionError|MissingRegion']
  unless: ['(?:Name|Reference)Error']
  summary: 'A setting that the program reads from its environment has no valid value[: {message}].'
  suggestions:
    - 'Add it to the container''s env, from a Secret if it is one.'
  examples:
    - "pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings\ndb_url\n  Field required"

- name: config-syntax
  cause: InvalidConfig
  priority: 48
  match:
    - '\byaml: (?:line \d+|unmarshal errors|invalid|did not find|control characters)|yaml\.(?:scanner|parser|constructor|composer)\.\w+|YAMLException|Psych::SyntaxError|error converting YAML|mapping values are not allowed|snakeyaml\.\w+\.\w+Exception'
    - 'TOML parse error|toml: (?:line|expected)|TOMLDecodeError|configparser\.\w+Error|ConfigParseError'
    - '\[emerg\].{0,40}(?:unknown directive|directive |unexpected |invalid |duplicate |no "\w+" |unknown "\w+" variable)'
    - 'FATAL CONFIG FILE ERROR|Bad directive or wrong number|Error during parsing|unrecognized configuration parameter'
    - 'error in \W?\S+\.(?:conf|cfg|ini|ya?ml|toml)\W? (?:at|on) line'
    - 'field \S+ not found in type|has invalid keys|unknown setting \[|unknown configuration (?:key|property|option)|Failed to bind properties under'
  unless: ['no configuration has been provided']
  summary: 'The program refused its configuration[: {message}].'
  suggestions:
    - Correct the setting in its ConfigMap, Secret or variable. After an upgrade, check the release notes for renamed keys.
  examples:
    - 'level=error msg="Error loading config (--config.file=/etc/p.yml)" err="parsing YAML file /etc/p.yml: yaml: line 12: did not find expected key"'
    - 'nginx: [emerg] unknown directive "proxy_pas" in /etc/nginx/conf.d/a.conf:7'

- name: config-invalid
  cause: InvalidConfig
  priority: 47
  confidence: Medium
  match:
    - 'ConfigException\$|Config(?:uration)?(?:Error|Exception)\b|ImproperlyConfigured|OptionsValidationException|Failed to configure a DataSource|Could not resolve placeholder'
    - '\b(?:invalid|bad|malformed|incorrect|illegal|unsupported|wrong) (?:\w+ )?config(?:uration)?s?\b|config(?:uration)?(?: file)? (?:is )?(?:invalid|not valid|error|validation (?:failed|error))'
    - '(?:error|failed|unable|cannot|can.t|could not|couldn.t)(?: to| while| in| on)? (?:pars|validat|unmarshal|decod)\w* (?:the |\w+ )?(?:config|settings)'
    - 'Syntax error on line \d+ of|\[config\].{0,80}(?:invalid|error|unknown|too low)'
  unless: ['no configuration has been provided|file.{0,120}(?:not found|does not exist|is missing)']
  summary: 'The program refused its configuration[: {message}].'
  suggestions:
    - Correct the setting in its ConfigMap, Secret or variable. After an upgrade, check the release notes for renamed keys.
  examples: ['django.core.exceptions.ImproperlyConfigured: You have not set the STATIC_ROOT setting.']

- name: config-not-loaded
  cause: InvalidConfig
  priority: 34
  confidence: Medium
  match:
    - '(?:error|failed|unable|cannot|can.t|could not|couldn.t)(?: to| while| in| on)? (?:load|read|process|initiali[sz]|get|appl|build)\w* (?:the |\w+ )?(?:config|settings)'
    - '(?:config|settings|\.ya?ml|\.toml|\.conf|\.ini|\.properties)\b.{0,120}(?:syntax error|parse error|unmarshal|unknown (?:field|key|option)|missing field|is required|must be|invalid|unexpected)'
    - '(?:invalid|unknown|unsupported|unrecogni[sz]ed|not a valid) (?:\w+ )?(?:log ?level|level|duration|time ?zone|setting|property|value for|port|url|uri|dsn|connection string|scheme|driver|backend|provider)\b'
    - 'missing required (?:\w+ )?(?:config|setting|field|property|parameter|key|value)|strconv\.\w+: parsing|bootstrap checks? fail|Could not parse \w+ URL|no configuration has been provided'
    - 'errors found in configuration|config(?:uration)?(?: file)?(?: \S+)? (?:contains|has) (?:\w+ )?errors?|configuration file \S+ test failed|\*\*\* missing separator'
    - 'ERR_SOCKET_BAD_PORT|port should be >= 0|ERR_INVALID_URL'
  summary: 'The program could not use its configuration[: {message}].'
  suggestions:
    - Correct the setting in its ConfigMap, Secret or variable. After an upgrade, check the release notes for renamed keys.
  examples:
    - 'FATAL unknown log level "verbose"'

- name: setting-refused
  cause: InvalidConfig
  priority: 20
  confidence: Low
  match: ['\b(?:must be (?:set|specified|provided|configured|one of|at least)|is required|(?:cannot|must not) be empty|mutually exclusive)\b']
  unless: ['\w(?:Error|Exception): |^panic: ']
  tags: [AnySetting]
  summary: 'The program seems to have refused a setting[: {message}].'
  examples:
    - 'Error: a cluster name is required'
