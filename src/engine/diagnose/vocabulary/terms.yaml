# The subjects and predicates that the rules in this folder combine, each as `$name`. vocabulary.rs gives the notation.

# Subjects
config: >-
  config, configs, configuration*, conf, cfg, cnf, ini, toml, yaml, yml, hcl, properties, settings, Caddyfile, caddyfile,
  Corefile, rc file, directive*, stanza, misconfigur*, dotenv, env file, kubeconfig, tf, xml, rules file, rule file,
  Procfile, package json, tsconfig, pom, appsettings, CMakeLists, pyproject, Gemfile, jsonnet
setting: >-
  setting, option, options, parameter*, property, key, keys, keyword, field, fields, section, variable, invalid value,
  bad value, value for, value of, param, params, <var>, block, entry, policy, rule, template, expression, pattern, regex*, plugin
kind: >-
  log level, loglevel, logging level, level, duration, time zone, timezone, port, url, uri, dsn, connection string, scheme,
  protocol, driver, dialect, adapter, backend, provider, engine, address, hostname, host name, endpoint, interval,
  encoding, charset, character set, locale, cipher*, algorithm, strategy, authentication method, listener*, cron, schedule,
  region, profile, environment, worker class, storage type, store type, exporter, receiver, processor, handler, filter,
  unit, cidr, ip, boolean, bool, timeout, secret key, upstream, role, roles, quorum
# These are as likely to be about a program's own data as about a setting.
quantity: size, mode, format, method, integer, number, input, output, value, values, name, type
argument: >-
  <flag>, flag, flags, command line, commandline, cmdline, subcommand, sub command, argv, positional, operand, switch, cli,
  arguments, args
table: >-
  relation, table, tables, column, columns, keyspace, columnfamily, schema, sequence, constraint, materialized view,
  database, catalog, object name
migration: >-
  migration*, migrate, migrated, revision*, changeset*, change set*, changelog, schema version, schema history, alembic,
  flyway, liquibase, goose, db version, database version, database schema, db schema, schema
# What a program keeps for itself, and nobody edits.
store: >-
  wal, write ahead log, redo log*, undo log, binlog, binary log, commit log, commitlog, transaction log, txn log, txnlog,
  translog, xlog, journal, checkpoint record, control file, pg control, pg filenode, pg xact, pg version, tablespace, ibdata*,
  ib logfile*, aria log*, datafile*, data file*, data dir*, datadir, data folder, data path, database file*, db file*,
  database directory, database cluster, storage file, storage dir*, state file, state dir*, statefile, tfstate, rdb, aof,
  append only, appendonly, snapshot*, snap, segment*, sst, sstable*, tsdb, chunk*, raft log, raft state, hard state,
  meta properties, log dir*, metadata log, index file*, bolt*, bbolt, leveldb, LevelDB, rocksdb, RocksDB, badger, pebble, lmdb,
  mdb, WiredTiger, InnoDB, mnesia, lucene, superblock, nodes conf, cluster config file, cluster state, node metadata,
  stored, on disk, persisted, persistent, existing data, kahadb, MVStore, mvstore, feature compatibility version,
  loose object, object file, packfile, pack file, cursor file, position file, pos file, epoch, msg block, meta file, dat
data: >-
  $store, database, db, store, storage, data, index, cache, state, checkpoint, ckpt, model, weights, archive, repository,
  repo, volume, page, block, record, header, footer, metadata, manifest, file, dump, backup, sqlite*, SQLite, queue
format: >-
  pickle*, unpickl*, pkl, parquet, arrow, feather, avro, orc, hdf5, h5, netcdf, npy, npz, safetensor*, onnx, protobuf, gguf,
  zip, zipfile, gzip, gzipped, gz, tar, bzip2, xz, lzma, zstd, zlib, joblib, rds, marshal, jarfile, image file, pt, pth,
  image header, file header, png, jpeg, jpg, mp4, moov, tiff, pdf, xlsx, state dict, read rds, tarball, archive
lock: >-
  lock, locks, locked, locking, lockfile, flock, pid file, pidfile, pid lock, postmaster pid, server pid, fcntl
peer: >-
  cluster id, clusterid, cluster uuid, cluster name, node id, nodeid, member, member id, broker id, server id, server uuid,
  system identifier, timeline, replica set id, store id, directory id, node name, datacenter, zxid
service: >-
  server, service, database, db, host, broker*, backend, upstream, endpoint, cluster, peer, remote, master, primary, leader,
  node, nodes, postgres*, PostgreSQL, mysql, MySQL, mariadb, redis, mongo*, kafka, rabbit*, amqp, nats, etcd, consul, vault,
  elastic*, zookeeper, memcache*, cassandra, ldap, smtp, s3, api, socket, proxy, registry, <url>
credential: >-
  password, passwd, passphrase, credential*, token, api key, apikey, access key, secret key, client secret, username,
  user name, login, logon, auth, authentication, authorization, authenticat*, sasl, scram, jwt, signature, nkey
certificate: >-
  certificate*, cert, certs, x509, pem, private key, key pair, keypair, keystore, key store, truststore, trust store, ca, crt,
  tls, ssl, openssl, pkcs*, asn1, handshake
module: >-
  module, modules, package, packages, library, libraries, gem, gems, extension, dependency, dependencies, class, assembly,
  shared object, driver, crate, distribution, loader, preset, dll, header file
file: file, files, directory, dir, folder, path, <path>, script

# Predicates
failed: cannot, fail*, error*, exception, fatal, problem*, unable, abort*, refus*, panic*, bad, invalid
missing: >-
  not exist*, not found, cannot found, no such, missing, cannot find, cannot locate, not find, nonexistent, non existent,
  not present, absent, not installed, cannot located, no longer exist*
unknown: >-
  unknown, unrecogni*, undefined, undeclared, unsupported, not supported, not recogni*, not defined, not known, unexpected,
  not expected, not permitted here, not allowed, no longer supported, removed, obsolete, unmatched, unconfigured,
  not registered, unregistered, unresolved, extraneous, extra, unused, not implemented, ambiguous
invalid: >-
  invalid, not valid, malformed, illegal, bad, wrong, incorrect*, improper*, unparsable, unparseable, out of range, too large,
  too small, too low, too high, too long, too short, too big, must, should, expected, expecting, expects, duplicate*,
  conflict*, mutually exclusive, incompatible, cannot used, exceeds, not match, mismatch*, at least, greater than, less than,
  unacceptable, not accept*, negative, cannot convert*, cannot cast, not integer, not number, not boolean, rejected,
  already defined, more than once, only one, needs
unparsed: >-
  cannot pars*, parse error*, parser error, parse exception, parser exception, parsing, parse fail*, syntax,
  cannot unmarshal*, unmarshal*, cannot decod*, decode error, decoding, deserializ*, scanner error, unterminated, unclosed,
  unexpected token, unexpected character, unexpected end, invalid character, indentation, not well formed, cannot validat*,
  validation, validating, missing separator, lexer, lexing
unset: >-
  not set, unset, not specified, not provided, not configured, not given, not supplied, not defined, required, requires, require,
  mandatory, must set, must specif*, must provid*, must defin*, must configur*, must suppl*, empty, blank, missing,
  please set, please specify, please provide, need to set, need to specify, needs to set, undefined
corrupt: >-
  corrupt*, damaged, bad magic, magic number, magic bytes, magic string, wrong magic, invalid magic, magic header, checksum*,
  crc, crc32*, torn, truncated, integrity, garbage, wrong signature, bad signature, signature not found,
  bad file format, short read, unrecoverable, broken, not sane, sanity check
garbled: >-
  $corrupt, inconsisten*, malformed, invalid, not valid, improper, not appear to, bad, unexpected eof, unexpected end, premature*, eof, end of file, too short, too small,
  too large, empty, incomplete, unreadable, cannot pars*, cannot decod*, cannot deserializ*, deserializing, cannot unmarshal,
  cannot recover*, cannot replay, wrong, out of range, unrecogni*, unknown format, illegal, found null, gap, out of order
other_version: >-
  newer, older, too new, too old, future version, later version, earlier version, previous version, different version,
  another version, incompatible, not compatible, downgrad*, unsupported version, version mismatch, unsupported format,
  format version, created with, created by, written by, initialized by, unknown version, invalid version, upgrade required,
  needs upgrade, must upgraded, cannot upgrade, wrong version, unsupported pickle protocol, file version, storage version,
  no longer supported
held: >-
  held, holds, holding, already, another, other process, in use, used by, busy, temporarily unavailable, would block, exists,
  stale, conflicting, cannot acquire, cannot obtain, cannot get, cannot take, cannot grab, timeout, timed out,
  still running, locked by, not acquired, exclusive*, error 11, errno 11, EAGAIN
exhausted: >-
  too many, exhausted, exceeded, exceeds, limit reached, reached, ran out, run out, out of, no more, no free, no available,
  not enough, insufficient, too low, maximum number, max number
timed_out: timeout, timed out, time out, deadline exceeded, no response, not respond*, gave up, giving up

# Other ways of saying that the system refused, which tell more than any of the above.
os_refusal: >-
  permission denied, not permitted, read only file system, no space left, connection refused, too many open files,
  access denied, EACCES

http_failure: >-
  status 500, status 502, status 503, status 504, status 507, status 429, status 400, status 409, status 422, code 500,
  code 502, code 503, code 504, code 507, code 429, code 400, code 409, code 422, error 500, error 502, error 503, error
  504, error 507, error 429, error 400, error 409, error 422, http 500, http 502, http 503, http 504, http 507, http
  429, http 400, http 409, http 422, returned 500, returned 502, returned 503, returned 504, returned 507, returned 429,
  returned 400, returned 409, returned 422, response 500, response 502, response 503, response 504, response 507,
  response 429, response 400, response 409, response 422, 500 server error, 502 server error, 503 server error, 504
  server error, <n> client error, <n> error responses

# Exceptions that are about the program's own values, however much their words sound like a setting.
code_error: >-
  type error, attribute error, index error, key error, name error, reference error, assertion*, null pointer, nil pointer,
  runtime error invalid, index out of, no method error, class cast, invalid literal, convert string to float, shape, shapes,
  tensor*, dtype, dimension*, traceback, unexpected error, unknown error, unexpected exception, invalid memory, row,
  undefined value, nil value, arithmetic*, undefined method, undefined local, function clause, zero division
