# Written by hack/record.
program: "mariadb"
version: "10.11.19"
language: "C++"
batch: 2
recordings:
  - name: "second-server"
    broken: "Another server is running on the same volume."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Can't lock aria control file", "Unable to lock ./ibdata1"]
    log: |2+
      2026-12-30  4:24:29 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:29 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:29 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 48
      2026-12-30  4:24:29 0 [ERROR] mariadbd: Can't lock aria control file '/data/mysql/aria_log_control' for exclusive use, error: 11. Will retry for 30 seconds
      2026-12-30  4:25:00 0 [ERROR] mariadbd: Got error 'Could not get an exclusive lock; file is probably in use by another process' when trying to use aria control file '/data/mysql/aria_log_control'
      2026-12-30  4:25:00 0 [ERROR] Plugin 'Aria' registration as a STORAGE ENGINE failed.
      2026-12-30  4:25:00 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:25:00 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:25:00 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:25:00 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:25:00 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388614m, innodb_buffer_pool_size=128m
      2026-12-30  4:25:00 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:25:00 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:25:00 0 [ERROR] InnoDB: Unable to lock ./ibdata1 error: 11
      2026-12-30  4:25:00 0 [Note] InnoDB: Check that you do not already have another mariadbd process using the same InnoDB data or log files.
      2026-12-30  4:25:00 0 [ERROR] InnoDB: Plugin initialization aborted with error Generic error
      2026-12-30  4:25:00 0 [Note] InnoDB: Starting shutdown...
      2026-12-30  4:25:00 0 [ERROR] Plugin 'InnoDB' registration as a STORAGE ENGINE failed.
      2026-12-30  4:25:00 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:25:00 0 [ERROR] Could not open mysql.plugin table: "Unknown storage engine 'Aria'". Some plugins may be not loaded
      2026-12-30  4:25:00 0 [ERROR] Failed to initialize plugins.
      2026-12-30  4:25:00 0 [ERROR] Aborting
  - name: "corrupt-redo-log"
    broken: "The redo log's header is overwritten."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Invalid log header checksum"]
    log: |2+
      2026-12-30  4:24:28 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:28 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:28 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 31
      2026-12-30  4:24:29 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:29 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:29 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:29 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:29 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:29 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:29 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Invalid log header checksum
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Plugin initialization aborted with error Data structure corruption
      2026-12-30  4:24:29 0 [Note] InnoDB: Starting shutdown...
      2026-12-30  4:24:29 0 [ERROR] Plugin 'InnoDB' registration as a STORAGE ENGINE failed.
      2026-12-30  4:24:29 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:29 0 [ERROR] Unknown/unsupported storage engine: InnoDB
      2026-12-30  4:24:29 0 [ERROR] Aborting
  - name: "no-system-tables"
    broken: "An interrupted first start left the volume without its system tables."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    also: "SchemaMismatch"
    decisive: ["Can't open and lock privilege tables"]
    log: |2+
      2026-12-30  4:24:28 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:28 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:28 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 29
      2026-12-30  4:24:29 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:29 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:29 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:29 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:29 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:29 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:29 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:29 0 [Note] InnoDB: End of log at LSN=44894
      2026-12-30  4:24:29 0 [Note] InnoDB: 128 rollback segments are active.
      2026-12-30  4:24:29 0 [Note] InnoDB: Setting file './ibtmp1' size to 12.000MiB. Physically writing the file full; Please wait ...
      2026-12-30  4:24:29 0 [Note] InnoDB: File './ibtmp1' size is now 12.000MiB.
      2026-12-30  4:24:29 0 [Note] InnoDB: log sequence number 44894; transaction id 14
      2026-12-30  4:24:29 0 [Note] InnoDB: Loading buffer pool(s) from /data/mysql/ib_buffer_pool
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Operating system error number 2 in a file operation.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Error number 2 means 'No such file or directory'
      2026-12-30  4:24:29 0 [Note] InnoDB: Some operating system error numbers are described at https://mariadb.com/docs/server/reference/error-codes/operating-system-error-codes
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Cannot open datafile for read-only: './mysql/gtid_slave_pos.ibd' OS error: 71
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Could not find a valid tablespace file for mysql/gtid_slave_pos. Please refer to https://mariadb.com/docs/server/server-usage/storage-engines/innodb/innodb-troubleshooting/innodb-data-dictionary-troubleshooting for how to resolve the issue.
      2026-12-30  4:24:29 0 [Warning] InnoDB: Ignoring tablespace for mysql/gtid_slave_pos because it could not be opened.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Operating system error number 2 in a file operation.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Error number 2 means 'No such file or directory'
      2026-12-30  4:24:29 0 [Note] InnoDB: Some operating system error numbers are described at https://mariadb.com/docs/server/reference/error-codes/operating-system-error-codes
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Cannot open datafile for read-only: './mysql/innodb_index_stats.ibd' OS error: 71
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Could not find a valid tablespace file for mysql/innodb_index_stats. Please refer to https://mariadb.com/docs/server/server-usage/storage-engines/innodb/innodb-troubleshooting/innodb-data-dictionary-troubleshooting for how to resolve the issue.
      2026-12-30  4:24:29 0 [Warning] InnoDB: Ignoring tablespace for mysql/innodb_index_stats because it could not be opened.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Operating system error number 2 in a file operation.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Error number 2 means 'No such file or directory'
      2026-12-30  4:24:29 0 [Note] InnoDB: Some operating system error numbers are described at https://mariadb.com/docs/server/reference/error-codes/operating-system-error-codes
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Cannot open datafile for read-only: './mysql/innodb_table_stats.ibd' OS error: 71
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Could not find a valid tablespace file for mysql/innodb_table_stats. Please refer to https://mariadb.com/docs/server/server-usage/storage-engines/innodb/innodb-troubleshooting/innodb-data-dictionary-troubleshooting for how to resolve the issue.
      2026-12-30  4:24:29 0 [Warning] InnoDB: Ignoring tablespace for mysql/innodb_table_stats because it could not be opened.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Operating system error number 2 in a file operation.
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Error number 2 means 'No such file or directory'
      2026-12-30  4:24:29 0 [Note] InnoDB: Some operating system error numbers are described at https://mariadb.com/docs/server/reference/error-codes/operating-system-error-codes
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Cannot open datafile for read-only: './mysql/transaction_registry.ibd' OS error: 71
      2026-12-30  4:24:29 0 [ERROR] InnoDB: Could not find a valid tablespace file for mysql/transaction_registry. Please refer to https://mariadb.com/docs/server/server-usage/storage-engines/innodb/innodb-troubleshooting/innodb-data-dictionary-troubleshooting for how to resolve the issue.
      2026-12-30  4:24:29 0 [Warning] InnoDB: Ignoring tablespace for mysql/transaction_registry because it could not be opened.
      2026-12-30  4:24:29 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:29 0 [Note] InnoDB: Buffer pool(s) load completed at 261230  4:24:29
      2026-12-30  4:24:29 0 [ERROR] Could not open mysql.plugin table: "Table 'mysql.plugin' doesn't exist". Some plugins may be not loaded
      2026-12-30  4:24:29 0 [Warning] Can't open and lock privilege tables: Table 'mysql.servers' doesn't exist
      2026-12-30  4:24:29 0 [Note] Server socket created on IP: '127.0.0.1', port: '3306'.
      2026-12-30  4:24:29 0 [ERROR] Fatal error: Can't open and lock privilege tables: Table 'mysql.db' doesn't exist
      2026-12-30  4:24:29 0 [ERROR] Aborting
  - name: "mysql-option"
    broken: "The configuration holds a MySQL option that MariaDB lacks."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 7
    cause: "InvalidConfig"
    decisive: ["unknown variable 'binlog_transaction_compression=ON'"]
    log: |2+
      2026-12-30  4:24:29 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:29 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:29 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 29
      2026-12-30  4:24:29 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:29 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:29 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:29 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:29 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:29 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:29 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:29 0 [Note] InnoDB: End of log at LSN=44894
      2026-12-30  4:24:29 0 [Note] InnoDB: 128 rollback segments are active.
      2026-12-30  4:24:29 0 [Note] InnoDB: Setting file './ibtmp1' size to 12.000MiB. Physically writing the file full; Please wait ...
      2026-12-30  4:24:29 0 [Note] InnoDB: File './ibtmp1' size is now 12.000MiB.
      2026-12-30  4:24:29 0 [Note] InnoDB: log sequence number 44894; transaction id 14
      2026-12-30  4:24:29 0 [Note] InnoDB: Loading buffer pool(s) from /data/mysql/ib_buffer_pool
      2026-12-30  4:24:29 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:29 0 [ERROR] mariadbd: unknown variable 'binlog_transaction_compression=ON'
      2026-12-30  4:24:29 0 [ERROR] Aborting
  - name: "other-owner"
    broken: "The files belong to another user."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      2026-12-30  4:24:31 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:31 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:31 0 [Warning] Can't create test file '/data/mysql/app-0.lower-test' (Errcode: 13 "Permission denied")
      2026-12-30  4:24:31 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 30
      2026-12-30  4:24:31 0 [ERROR] mariadbd: Can't create/write to file './ddl_recovery.log' (Errcode: 13 "Permission denied")
      2026-12-30  4:24:31 0 [ERROR] DDL_LOG: Failed to create ddl log file: ./ddl_recovery.log
      2026-12-30  4:24:31 0 [ERROR] Aborting
  - name: "full-volume"
    broken: "The volume has no room for the temporary tablespace."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "DiskFull"
    decisive: ["failed with error 28", "Probably out of disk space"]
    log: |2+
      2026-12-30  4:24:32 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:32 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:32 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 35
      2026-12-30  4:24:32 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:32 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:32 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:32 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:32 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:32 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:32 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:32 0 [Note] InnoDB: End of log at LSN=44894
      2026-12-30  4:24:32 0 [Note] InnoDB: 128 rollback segments are active.
      2026-12-30  4:24:32 0 [Note] InnoDB: Setting file './ibtmp1' size to 12.000MiB. Physically writing the file full; Please wait ...
      2026-12-30  4:24:32 0 [ERROR] InnoDB: preallocating 12582912 bytes for file ./ibtmp1 failed with error 28
      2026-12-30  4:24:32 0 [ERROR] InnoDB: Could not set the file size of './ibtmp1'. Probably out of disk space
      2026-12-30  4:24:32 0 [ERROR] InnoDB: Unable to create the shared innodb_temporary
      2026-12-30  4:24:32 0 [ERROR] InnoDB: Plugin initialization aborted with error Generic error
      2026-12-30  4:24:32 0 [Note] InnoDB: FTS optimize thread exiting.
      2026-12-30  4:24:32 0 [Note] InnoDB: Starting shutdown...
      2026-12-30  4:24:32 0 [Note] InnoDB: Removed temporary tablespace data file: "./ibtmp1"
      2026-12-30  4:24:32 0 [ERROR] Plugin 'InnoDB' registration as a STORAGE ENGINE failed.
      2026-12-30  4:24:32 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:32 0 [ERROR] Unknown/unsupported storage engine: InnoDB
      2026-12-30  4:24:32 0 [ERROR] Aborting
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      2026-12-30  4:24:33 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:33 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:33 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 31
      2026-12-30  4:24:33 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:33 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:33 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:33 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:33 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:33 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:33 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:33 0 [Note] InnoDB: End of log at LSN=44894
      2026-12-30  4:24:33 0 [Note] InnoDB: 128 rollback segments are active.
      2026-12-30  4:24:33 0 [Note] InnoDB: Setting file './ibtmp1' size to 12.000MiB. Physically writing the file full; Please wait ...
      2026-12-30  4:24:33 0 [Note] InnoDB: File './ibtmp1' size is now 12.000MiB.
      2026-12-30  4:24:33 0 [Note] InnoDB: log sequence number 44894; transaction id 14
      2026-12-30  4:24:33 0 [Note] InnoDB: Loading buffer pool(s) from /data/mysql/ib_buffer_pool
      2026-12-30  4:24:33 0 [Note] InnoDB: Buffer pool(s) load completed at 261230  4:24:33
      2026-12-30  4:24:33 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:33 0 [Note] Server socket created on IP: '127.0.0.1', port: '3306'.
      2026-12-30  4:24:34 0 [ERROR] Can't start server: Bind on TCP/IP port. Got error: 98: Address already in use
      2026-12-30  4:24:34 0 [ERROR] Do you already have another server running on port: 3306 ?
      2026-12-30  4:24:34 0 [ERROR] Aborting
  - name: "healthy"
    broken: "Nothing: it recovers from a crash, clients give wrong passwords and hang up, and then it is killed."
    command: ["mariadbd", "--defaults-file=/app/my.cnf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026-12-30  4:24:34 0 [Warning] failed to retrieve the MAC address
      2026-12-30  4:24:34 0 [Warning] Could not increase number of max_open_files to more than 20000 (request: 32184)
      2026-12-30  4:24:34 0 [Note] Starting MariaDB 10.11.19-MariaDB-0+deb12u1 source revision 5843d8475120241667a7ce0f8a1abb6c9b43a273 server_uid unknown as process 47
      2026-12-30  4:24:34 0 [Note] InnoDB: Compressed tables use zlib 1.2.13
      2026-12-30  4:24:34 0 [Note] InnoDB: Number of transaction pools: 1
      2026-12-30  4:24:34 0 [Note] InnoDB: Using AVX512 instructions
      2026-12-30  4:24:34 0 [Note] InnoDB: Using io_uring
      2026-12-30  4:24:34 0 [Note] InnoDB: innodb_buffer_pool_size_max=8388608m, innodb_buffer_pool_size=128m
      2026-12-30  4:24:34 0 [Note] InnoDB: Completed initialization of buffer pool
      2026-12-30  4:24:34 0 [Note] InnoDB: Buffered log writes (block size=512 bytes)
      2026-12-30  4:24:34 0 [Note] InnoDB: Starting crash recovery from checkpoint LSN=44878
      2026-12-30  4:24:34 0 [Note] InnoDB: End of log at LSN=46852
      2026-12-30  4:24:34 0 [Note] InnoDB: To recover: 7 pages
      2026-12-30  4:24:34 0 [Note] InnoDB: 128 rollback segments are active.
      2026-12-30  4:24:34 0 [Note] InnoDB: Removed temporary tablespace data file: "./ibtmp1"
      2026-12-30  4:24:34 0 [Note] InnoDB: Setting file './ibtmp1' size to 12.000MiB. Physically writing the file full; Please wait ...
      2026-12-30  4:24:34 0 [Note] InnoDB: File './ibtmp1' size is now 12.000MiB.
      2026-12-30  4:24:34 0 [Note] InnoDB: log sequence number 46852; transaction id 22
      2026-12-30  4:24:34 0 [Note] InnoDB: Loading buffer pool(s) from /data/mysql/ib_buffer_pool
      2026-12-30  4:24:34 0 [Note] Plugin 'FEEDBACK' is disabled.
      2026-12-30  4:24:34 0 [Note] InnoDB: Buffer pool(s) load completed at 261230  4:24:34
      2026-12-30  4:24:34 0 [Note] Server socket created on IP: '127.0.0.1', port: '3306'.
      2026-12-30  4:24:34 0 [Note] mariadbd: ready for connections.
      Version: '10.11.19-MariaDB-0+deb12u1'  socket: '/tmp/mysql.sock'  port: 3306  Debian 12
      2026-12-30  4:24:34 4 [Warning] Access denied for user 'exporter'@'localhost'
      2026-12-30  4:24:34 5 [Warning] Aborted connection 5 to db: 'unconnected' user: 'unauthenticated' host: 'localhost' (This connection closed normally without authentication)
      2026-12-30  4:24:34 6 [Warning] Access denied for user 'exporter'@'localhost'
      2026-12-30  4:24:34 7 [Warning] Aborted connection 7 to db: 'unconnected' user: 'unauthenticated' host: 'localhost' (This connection closed normally without authentication)
      2026-12-30  4:24:34 8 [Warning] Access denied for user 'exporter'@'localhost'
      2026-12-30  4:24:34 9 [Warning] Aborted connection 9 to db: 'unconnected' user: 'unauthenticated' host: 'localhost' (This connection closed normally without authentication)
