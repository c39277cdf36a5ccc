# What a program says of its command line, its environment and its configuration.
- name: argument-refused
  cause: InvalidArguments
  priority: 36
  match:
    - $argument + $unknown, $invalid, $unset, $unparsed, too many, too few, not enough, no such
    - missing argument, required argument, unknown argument, unknown command, unrecognized command, invalid command, no such command, not command, invalid choice, unknown task, unknown goal, unknown lifecycle phase, no rule to make target, not know how to build task, usage error, bad usage, incorrect usage, argument parser, no command, no goals, no targets specified, unknown target, unknown action, unknown operation
    - command, task, target, goal, subcommand + not defined, not recogni*, not found in, not exist in, no commands defined
  unless: ['type error, directive, number of arguments, $os_refusal, no such file, line <n>, needed by, argument error, argument exception']
  summary: 'The program refused its command line[: {message}].'
  suggestions: &arguments
    - Check command and args against this version's --help. Each flag, and each value after a space, must be an element of its own.
  examples: ["make: *** No rule to make target 'deploy'.  Stop.", 'Error: too few arguments']

- name: application-not-named
  cause: InvalidArguments
  priority: 39
  match: ['cannot find attribute, cannot find application, cannot find flask application, cannot locate flask application, application object must callable', 'attribute + not found in module']
  summary: 'The command line names an application that its module does not have[: {message}].'
  suggestions:
    - Correct MODULE:NAME in the container's args to the name that the module gives its application.
  examples: ["Failed to find attribute 'app' in 'web'."]

- name: variable-unset
  cause: MissingEnvVar
  priority: 41
  match:
    - environment variable*, env var*, envvar*, env variable*, environ, getenv, in environment, from environment + $unset, $missing, no value, not available, cannot resolve*, cannot fetch
    - <var> + not set, unset, not specified, not provided, not defined, must set, must specif*, must provid*, please set, missing value, required key, required variable
    - required variable, variable not set, undefined variable, unset variable + no value, missing, not set, unset
    - variable + not set, not been set
    - <var> + variable, placeholder, reference, substitut*, interpolat*, expand* + $missing, $unset, cannot resolve*, unresolved, cannot expand*
  unless: ['setting, settings, name error, reference error, $code_error']
  summary: 'An environment variable that the program needs is not set[: {message}].'
  suggestions:
    - Add it to the container's env, from a Secret if it is one.
  examples: ['FATAL no value for the bucket in the environment']

- name: config-refused
  cause: InvalidConfig
  priority: 37
  match:
    - $config + $invalid, $unknown, $unparsed, $unset, line <n>, must set, cannot find, no such, not defined
  unless: ['no such file, file not found, cannot found, no pom, type error, attribute error, reference error, name error, key error, index error, null pointer']
  summary: 'The program refused its configuration[: {message}].'
  suggestions: &correct
    - Correct the setting in its ConfigMap, Secret or variable. After an upgrade, check the release notes for renamed keys.
  examples: ["[ALERT] config : Proxy 'web': unable to find required use_backend: 'api'."]

- name: value-refused
  cause: InvalidConfig
  priority: 29
  match:
    - $setting, $kind + $invalid, $unknown, $unparsed, $unset, no such
    - peer list, server list, allowed values, valid values, valid options, one of + not in, must, $invalid
    - field not found, section not found, option not found, property not found, cannot render template, template error, executing template
    - no + $setting, $kind + specified, provided, configured, defined, given
    - no setting, to set, must set, must configured, must specified, not configured, validation error*, validation failed
  unless: ['$code_error']
  tags: [AnySetting]
  summary: 'The program refused one of its settings[: {message}].'
  suggestions: *correct
  examples: ['nats-server: jetstream cluster requires `server_name` to be set', 'FATAL invalid authentication method "scram"']

- name: config-failed
  cause: InvalidConfig
  priority: 26
  match: ['$config + $failed']
  unless: ['$code_error']
  summary: 'The program could not use its configuration[: {message}].'
  suggestions: *correct
  examples: ['FATAL:  could not load pg_hba.conf']

# These win only when nothing else does, not even an exception.
- name: something-refused
  cause: InvalidConfig
  priority: 3
  confidence: Low
  match:
    - $unparsed, $unset, invalid, not valid, malformed, unknown, unrecogni*, undefined, unsupported, not supported, must, duplicate*, expected, expecting, not defined, not allowed, too small, too large, less than, greater than, out of range, not found + $setting, $kind, $quantity, line <n>, got, character, token, at, in, for
    - no + found, defined, specified, configured, provided, given, enabled
  unless: ['$code_error, assert*, test, tests']
  tags: [AnySetting]
  summary: 'The program seems to have refused something that it was given[: {message}].'
  suggestions:
    - Look for what that line names in the container's args, variables and configuration files.
  examples: ['F0310 09:58:09.946840 1 heapster.go:79] Failed to get address: No source found.']
