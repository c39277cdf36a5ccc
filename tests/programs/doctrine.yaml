# Written by hack/record.
program: "doctrine"
version: "3.6.1"
language: "PHP"
batch: 4
recordings:
  - name: "no-database"
    broken: "The database has not been created."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "SchemaMismatch"
    decisive: ["database \"catalogue\" does not exist"]
    log: |2+
      [info] Importing products; 0 errors so far
      PHP Fatal error:  Uncaught PDOException: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  database "catalogue" does not exist in /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php:34
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(34): PDO->__construct()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Driver\PDO\Exception: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  database "catalogue" does not exist in /usr/share/php/Doctrine/DBAL/Driver/PDO/Exception.php:28
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(41): Doctrine\DBAL\Driver\PDO\Exception::new()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Exception\ConnectionException: An exception occurred in the driver: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  database "catalogue" does not exist in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php:77
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Connection.php(1931): Doctrine\DBAL\Driver\API\PostgreSQL\ExceptionConverter->convert()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1880): Doctrine\DBAL\Connection->handleDriverException()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(377): Doctrine\DBAL\Connection->convertException()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #5 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #6 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #7 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php on line 77
  - name: "unknown-driver"
    broken: "The URL names a driver that does not exist."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "InvalidConfig"
    decisive: ["is unknown, Doctrine currently supports only"]
    log: |2+
      [info] Importing products; 0 errors so far
      PHP Fatal error:  Uncaught Doctrine\DBAL\Exception: The given 'driver' jdbc_postgresql is unknown, Doctrine currently supports only the following drivers: pdo_mysql, pdo_sqlite, pdo_pgsql, pdo_oci, oci8, ibm_db2, pdo_sqlsrv, mysqli, pgsql, sqlsrv, sqlite3 in /usr/share/php/Doctrine/DBAL/Exception.php:86
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/DriverManager.php(221): Doctrine\DBAL\Exception::unknownDriver()
      #1 /usr/share/php/Doctrine/DBAL/DriverManager.php(182): Doctrine\DBAL\DriverManager::createDriver()
      #2 /app/import.php(5): Doctrine\DBAL\DriverManager::getConnection()
      #3 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Exception.php on line 86
  - name: "no-extension"
    broken: "The MySQL extension is not in the image."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "MissingModule"
    decisive: ["Class \"mysqli\" not found"]
    log: |2+
      [info] Importing products; 0 errors so far
      PHP Fatal error:  Uncaught Error: Class "mysqli" not found in /usr/share/php/Doctrine/DBAL/Driver/Mysqli/Driver.php:37
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\Mysqli\Driver->connect()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #4 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #5 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Driver/Mysqli/Driver.php on line 37
  - name: "too-many-clients"
    broken: "The database allows no more connections."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "DependencyError"
    decisive: ["too many connections for database \"shop\""]
    log: |2+
      [info] Importing products; 0 errors so far
      PHP Fatal error:  Uncaught PDOException: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  too many connections for database "shop" in /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php:34
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(34): PDO->__construct()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Driver\PDO\Exception: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  too many connections for database "shop" in /usr/share/php/Doctrine/DBAL/Driver/PDO/Exception.php:28
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(41): Doctrine\DBAL\Driver\PDO\Exception::new()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Exception\ConnectionException: An exception occurred in the driver: SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  too many connections for database "shop" in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php:77
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Connection.php(1931): Doctrine\DBAL\Driver\API\PostgreSQL\ExceptionConverter->convert()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1880): Doctrine\DBAL\Connection->handleDriverException()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(377): Doctrine\DBAL\Connection->convertException()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #5 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #6 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #7 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php on line 77
  - name: "read-only-volume"
    broken: "The SQLite file's volume is mounted read-only."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "ReadOnlyFilesystem"
    also: "PermissionDenied"
    decisive: ["attempt to write a readonly database"]
    log: |2+
      [info] Importing products; 0 errors so far
      [info] Read 0 products
      PHP Fatal error:  Uncaught PDOException: SQLSTATE[HY000]: General error: 8 attempt to write a readonly database in /usr/share/php/Doctrine/DBAL/Driver/PDO/Statement.php:121
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/Statement.php(121): PDOStatement->execute()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1196): Doctrine\DBAL\Driver\PDO\Statement->execute()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(802): Doctrine\DBAL\Connection->executeStatement()
      #3 /app/import.php(8): Doctrine\DBAL\Connection->insert()
      #4 {main}

      Next Doctrine\DBAL\Driver\PDO\Exception: SQLSTATE[HY000]: General error: 8 attempt to write a readonly database in /usr/share/php/Doctrine/DBAL/Driver/PDO/Exception.php:28
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/Statement.php(123): Doctrine\DBAL\Driver\PDO\Exception::new()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1196): Doctrine\DBAL\Driver\PDO\Statement->execute()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(802): Doctrine\DBAL\Connection->executeStatement()
      #3 /app/import.php(8): Doctrine\DBAL\Connection->insert()
      #4 {main}

      Next Doctrine\DBAL\Exception\ReadOnlyException: An exception occurred while executing a query: SQLSTATE[HY000]: General error: 8 attempt to write a readonly database in /usr/share/php/Doctrine/DBAL/Driver/API/SQLite/ExceptionConverter.php:72
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Connection.php(1931): Doctrine\DBAL\Driver\API\SQLite\ExceptionConverter->convert()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1874): Doctrine\DBAL\Connection->handleDriverException()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1202): Doctrine\DBAL\Connection->convertExceptionDuringQuery()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(802): Doctrine\DBAL\Connection->executeStatement()
      #4 /app/import.php(8): Doctrine\DBAL\Connection->insert()
      #5 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Driver/API/SQLite/ExceptionConverter.php on line 72
  - name: "memory-limit"
    broken: "A query returns more rows than memory_limit allows."
    command: ["php", "-d", "memory_limit=16M", "import.php"]
    exitCode: 137
    cause: "RuntimeHeapExhausted"
    decisive: ["bytes exhausted"]
    log: |2+
      [info] Importing products; 0 errors so far
      Hard memory limit of 33554432 bytes exhausted (tried to allocate 2097152 bytes) in /usr/share/php/Doctrine/DBAL/Driver/PDO/Result.php on line 119
  - name: "unknown-host"
    broken: "The cluster's DNS does not answer."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "DnsFailure"
    decisive: ["Temporary failure in name resolution"]
    log: |2+
      [info] Importing products; 0 errors so far
      PHP Fatal error:  Uncaught PDOException: SQLSTATE[08006] [7] could not translate host name "postgres.prod.invalid" to address: Temporary failure in name resolution in /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php:34
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(34): PDO->__construct()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Driver\PDO\Exception: SQLSTATE[08006] [7] could not translate host name "postgres.prod.invalid" to address: Temporary failure in name resolution in /usr/share/php/Doctrine/DBAL/Driver/PDO/Exception.php:28
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Driver/PDO/PgSQL/Driver.php(41): Doctrine\DBAL\Driver\PDO\Exception::new()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(375): Doctrine\DBAL\Driver\PDO\PgSQL\Driver->connect()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #5 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #6 {main}

      Next Doctrine\DBAL\Exception\ConnectionException: An exception occurred in the driver: SQLSTATE[08006] [7] could not translate host name "postgres.prod.invalid" to address: Temporary failure in name resolution in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php:77
      Stack trace:
      #0 /usr/share/php/Doctrine/DBAL/Connection.php(1931): Doctrine\DBAL\Driver\API\PostgreSQL\ExceptionConverter->convert()
      #1 /usr/share/php/Doctrine/DBAL/Connection.php(1880): Doctrine\DBAL\Connection->handleDriverException()
      #2 /usr/share/php/Doctrine/DBAL/Connection.php(377): Doctrine\DBAL\Connection->convertException()
      #3 /usr/share/php/Doctrine/DBAL/Connection.php(1648): Doctrine\DBAL\Connection->connect()
      #4 /usr/share/php/Doctrine/DBAL/Connection.php(1075): Doctrine\DBAL\Connection->getWrappedConnection()
      #5 /usr/share/php/Doctrine/DBAL/Connection.php(895): Doctrine\DBAL\Connection->executeQuery()
      #6 /app/import.php(6): Doctrine\DBAL\Connection->fetchAllAssociative()
      #7 {main}
        thrown in /usr/share/php/Doctrine/DBAL/Driver/API/PostgreSQL/ExceptionConverter.php on line 77
  - name: "type-bug"
    broken: "The code reads a row that is not there, and hands null to a function."
    command: ["php", "import.php"]
    exitCode: 255
    cause: "UnhandledException"
    decisive: ["must be of type Countable|array, null given"]
    log: |2+
      [info] Importing products; 0 errors so far
      [info] Read 0 products
      PHP Warning:  Undefined array key 0 in /app/import.php on line 9
      PHP Warning:  Trying to access array offset on value of type null in /app/import.php on line 9
      PHP Fatal error:  Uncaught TypeError: count(): Argument #1 ($value) must be of type Countable|array, null given in /app/import.php:9
      Stack trace:
      #0 {main}
        thrown in /app/import.php on line 9
