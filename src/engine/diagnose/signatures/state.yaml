# A database names the very object that is missing or in the way. vocabulary/state.yaml reads looser words.
- name: schema-object-named
  cause: SchemaMismatch
  priority: 64
  match:
    - '(?P<what>\b(?:relation|column|table|database|schema|type|index|constraint|sequence) (?:"[^"]+"|\w+\.\w+)(?: of relation "[^"]+")? (?:does not exist|already exists))'
    - '(?P<what>no such (?:table|column|index): [\w.]+|table \S+ has no column named \w+|duplicate column name:? \S+|\btable [`"''][\w.]+[`"''] (?:doesn.t exist|already exists)|Unknown (?:column|database|table) ''[^'']+'')'
  unless: ['skipping|\btoml']
  summary: 'The database''s schema is not what the program expects[: {what}].'
  suggestions:
    - Check that the migrations of this release have run, once, against the database that the program is pointed at.
  examples:
    - 'ERROR:  relation "t" already exists'
    - 'sqlite3.OperationalError: no such table: orders'
    - "ERROR 1049 (42000): Unknown database 'shop'"
