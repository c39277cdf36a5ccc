# What a program finds in its database or on its volume.
- name: schema-object
  cause: SchemaMismatch
  priority: 46
  match:
    - $table + $missing, already exist*, unknown column, unknown table, unknown database, no column, unconfigured table, invalid object name, invalid column name
    - index, type, function, trigger, extension, view + already exist*, not exist + sql*, psql, pg, pq, psycopg*, postgres*, query, migration*
    - duplicate key name, column count not match, more expressions than target columns, of type + column
  unless: ['file, directory, <path>, <url>, url, driver, host, password, <var>, <flag>, $config, column <n>, module, key space, routing table, symbol table, json schema']
  summary: 'The database''s schema is not what the program expects[: {message}].'
  suggestions: &migrate
    - Check that the migrations of this release have run, once, against the database that the program is pointed at.
  examples: ['Catalog Error: Table with name orders does not exist!', "Keyspace 'shop' does not exist"]

- name: migration-history
  cause: SchemaMismatch
  priority: 49
  match:
    - database not up to date, migration table already locked, change log lock
    - $migration + dirty, locked, lock, checksum*, check sum, out of order, already applied, previously applied, not applied, unapplied, pending, not up to date, out of date, outdated, behind, ahead, diverge*, drift*, multiple head*, conflicting, modified, newer, older, too new, too old, downgrad*, mismatch*, not match, incompatible, inconsisten*, corrupt*, non empty, not empty, not resolved, applied before, not initiali*, not been run, not run
    - migration*, revision*, changeset* + $missing, unknown, no migration, duplicate*, validate failed, validation failed, failed validation, failed migration*, nonexistent parent
    - schema, database, db + version <n>, version + expect*, needs, requires, required, supports, unsupported, unknown, higher, lower, wants
    - run, apply, need*, require* + migrations first, db migrate, db upgrade, db init, database migration*, upgrade database, initialize database first, migrate database
  unless: ['no such file, $config, module, git, engine version, lock file, data dir*, database files']
  summary: 'The database''s migrations do not fit this release[: {message}].'
  suggestions:
    - Compare the migrations that the database has recorded with those in this image. After a rollback, run the newer image again; after an interrupted migration, back the database up before you repair it.
  examples:
    - "FAILED: Can't locate revision identified by '9f2c1ab'"
    - 'CRITICAL: ledger schema is at version 41, this build needs 43'
    - 'error: Dirty database version 3. Fix and force version.'

- name: migration-failed
  cause: SchemaMismatch
  priority: 21
  confidence: Low
  match:
    - migration, migrations, changeset, upgrade schema + $failed
    - violates, violation + constraint
  summary: 'A change to the database failed, perhaps because the schema is not what it expects[: {message}].'
  suggestions: *migrate
  examples: ['ERROR migration 0042_split_name failed: cannot drop it while other objects depend on it']

- name: store-locked
  cause: StoredDataUnusable
  priority: 55
  match:
    - $lock + $held
    - database locked, db locked, table locked, SQLITE_BUSY, lock obtain failed, overlapping file lock, lock exception, lock error, DBPathInUse, repository locked
    - another, other + process, instance, server, daemon, node + running, using, uses, accessing, opened, booted, holds
    - already running
    - $store, working copy, directory, index, file, store + locked
    - cannot lock + $store, database, directory, db
    - $store, database, directory + in use by, already in use, already open*, used by another
  unless: ['$os_refusal, port, address, listening, lock wait timeout, deadlock*, lock timeout, leader*, lease, advisory, no such file, migration*, change log, changelog, package lock, lock json, frozen, up to date']
  summary: 'The program''s data is locked, by another process or by an earlier run[: {message}].'
  suggestions:
    - 'Check that no other Pod uses the same volume; a Deployment needs strategy: Recreate. If none does, the lock is stale: copy the data first, then remove only the lock.'
  examples:
    - 'FATAL:  lock file "postmaster.pid" already exists'
    - 'err="opening storage failed: lock DB directory: resource temporarily unavailable"'
    - 'sqlite3.OperationalError: database is locked'

- name: store-other-version
  cause: StoredDataUnusable
  priority: 53
  match:
    - $store, $format, database files, data format, database format, file format, storage format, index format, repository, index, cache, checkpoint, db format, engine version + $other_version
    - $store, $format, database file, storage, repository, data + version <n>, version, format + unsupported, not supported, cannot handle, cannot read, unknown, expected, can only read, invalid
  unless: ['$os_refusal, $config, class file, module, deprecated']
  summary: 'The program''s data was written by another version[: {message}].'
  suggestions:
    - Run the version that wrote the data, and pin the image's tag. To change version, copy the data first, then follow the program's upgrade steps.
  examples: ["# Can't handle RDB format version 12", 'FATAL:  database files are incompatible with server']

- name: store-corrupt
  cause: StoredDataUnusable
  priority: 52
  match:
    - $data, $format + $corrupt
    - $store, $format + $garbled
    - not database, not valid database, disk image malformed, invalid database, SQLITE_NOTADB, MDB_INVALID, not lmdb file, invalid load key, ran out of input, unpickling error, bad zip file, not zip file, not gzip*, not in gzip format, not look like tar, central directory, invalid block type, incorrect header check, compressed file ended, file format not recognized, cannot identify image, header too large, header too small, unknown input format, bad object, contains pickled, atom not found, invalid data found
    - corrupted, corruption, corrupt, crc mismatch, crc error, crc check, bad crc, checksum mismatch, checksum error, invalid checksum, bad checksum, incorrect checksum, bad magic, invalid magic, wrong magic
    - $data + invalid data, bad data, invalid record, invalid block, invalid page, invalid header, read error, ciphertext verification
    - eof, end of file, end of stream, unexpected end, short read, premature* + $data, archive, bytes + reading, read, loading, load
  unless: ['$os_refusal, not set, cannot empty, invalid config*, no such file, broken pipe, $peer, $certificate, migration*, heap, stack, free, malloc, double linked, yaml, yml, toml, directive, option, parameter, setting, invalid value, integrity error, integrity constraint, segmentation, connection, socket, <url>, data truncated, error 404']
  summary: 'Data that the program reads is damaged[: {message}].'
  suggestions: &restore
    - Copy the data first. Then restore it from a backup or a peer, or run the program's repair tool; a cache or a cursor file can be moved aside.
  examples:
    - 'sqlite3.DatabaseError: file is not a database'
    - 'panic: walpb: crc mismatch in wal'
    - "_pickle.UnpicklingError: invalid load key, 'x'."

- name: store-incomplete
  cause: StoredDataUnusable
  priority: 51
  match:
    - wal, write ahead log, redo log*, ib logfile*, checkpoint record, control file, pg control, pg filenode, pg xact, pg wal, tablespace, sst, sstable*, segment, segments, snapshot, txnlog, binlog, raft log, aof + $missing, no snapshot found
    - meta properties, not formatted, meta properties files + $missing, no readable, not formatted
    - recovery, replay* + $failed + $store, crash, database
  unless: ['$os_refusal, $config, shared memory, artifact, maven']
  summary: 'Part of the program''s stored data is missing, or cannot be recovered[: {message}].'
  suggestions: *restore
  examples: ['PANIC:  could not locate a valid checkpoint record']

- name: store-at-odds
  cause: StoredDataUnusable
  priority: 50
  match:
    - $peer + mismatch*, not match, differ*, inconsisten*, already bootstrapped, already exists, already registered, permanently removed, removed from, conflict*, expected, invalid cluster id, not child
    - already bootstrapped, log truncation, not safe to bootstrap, inconsistent cluster, tocommit, split brain, diverged, schema integrity check failed, previously initialized
    - $store, state dict, checkpoint + mismatch*, not match, different, differs, belongs to, ahead of
  unless: [$os_refusal]
  summary: 'The program''s stored state is at odds with its peers or its settings[: {message}].'
  suggestions:
    - Check that this member has its own volume from its last run, and the same name. To rejoin it afresh, copy its data first, then remove it from the cluster and add it again.
  examples: ['FATAL member 31cdb8e5 has already been bootstrapped', "InconsistentClusterIdException: The Cluster ID a doesn't match stored clusterId Some(b)"]

- name: left-over
  cause: StoredDataUnusable
  priority: 42
  match:
    - directory, dir, folder, destination, $store, <path> + not empty, non empty, files in it, already initiali*, already contains, already exist*, already formatted
    - file exists, EEXIST, eexist, file already exists, would overwritten, unclean shutdown, not cleanly shut down
  unless: [$os_refusal]
  summary: 'Something that an earlier run left is in the program''s way[: {message}].'
  suggestions:
    - Make the step safe to repeat, or point it at an empty subdirectory (a new volume holds lost+found). Copy what is there first if you remove it.
  examples: ['initdb: error: directory "/data" exists but is not empty']

- name: store-unreadable
  cause: StoredDataUnusable
  priority: 35
  match:
    - $store + cannot read, cannot load, cannot open, cannot restore, cannot initiali*, error loading, error reading, error opening, failed reading, failed loading, opening failed
    - model file, read rds, state json, state file, checkpoint file + $failed
    - error loading db, opening storage failed, cannot open database, cannot open db, cannot open store, cannot load checkpoint, cannot load model, loading state dict, cannot load state
  summary: 'The program cannot use its stored data[: {message}].'
  suggestions: *restore
  examples: ['FATAL unable to restore the snapshot: term 4 wanted']
