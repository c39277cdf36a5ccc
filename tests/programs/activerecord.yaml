# Written by hack/record.
program: "activerecord"
version: "6.1.7.10"
language: "Ruby"
batch: 3
recordings:
  - name: "pending"
    broken: "The application starts before its migrations have run."
    command: ["rake", "serve"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["Migrations are pending"]
    log: |2+
      rake aborted!
      ActiveRecord::PendingMigrationError: 

      Migrations are pending. To resolve this issue, run:

              bin/rails db:migrate

      You have 1 pending migration:

      20240101000000_create_orders.rb


      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:625:in `check_pending!'
      /app/Rakefile:5:in `block in <top (required)>'
      Tasks: TOP => serve
      (See full trace by running task with --trace)
  - name: "table-exists"
    broken: "A table that a migration creates is already there."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["table \"orders\" already exists"]
    log: |2+
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:851:in `block (2 levels) in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:850:in `block in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:462:in `with_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:849:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1037:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1329:in `block in execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `block in ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `block in transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:319:in `block in within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:317:in `within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/transactions.rb:209:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1328:in `execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `each'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `migrate_without_lock'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1253:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `up'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1061:in `migrate'
      /app/Rakefile:4:in `block in <top (required)>'

      Caused by:
      ActiveRecord::StatementInvalid: SQLite3::SQLException: table "orders" already exists
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:33:in `block (2 levels) in execute'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:48:in `block in permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/share_lock.rb:187:in `yield_shares'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:47:in `permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:32:in `block in execute'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:696:in `block (2 levels) in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:695:in `block in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/notifications/instrumenter.rb:24:in `instrument'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:687:in `log'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:31:in `execute'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/schema_statements.rb:322:in `create_table'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:929:in `block in method_missing'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:897:in `block in say_with_time'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:897:in `say_with_time'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:918:in `method_missing'
      /app/db/migrate/20240101000000_create_orders.rb:2:in `change'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:867:in `exec_migration'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:851:in `block (2 levels) in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:850:in `block in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:462:in `with_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:849:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1037:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1329:in `block in execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `block in ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `block in transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:319:in `block in within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:317:in `within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/transactions.rb:209:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1328:in `execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `each'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `migrate_without_lock'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1253:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `up'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1061:in `migrate'
      /app/Rakefile:4:in `block in <top (required)>'

      Caused by:
      SQLite3::SQLException: table "orders" already exists
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:33:in `block (2 levels) in execute'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:48:in `block in permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/share_lock.rb:187:in `yield_shares'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:47:in `permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:32:in `block in execute'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:696:in `block (2 levels) in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:695:in `block in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/notifications/instrumenter.rb:24:in `instrument'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:687:in `log'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:31:in `execute'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/schema_statements.rb:322:in `create_table'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:929:in `block in method_missing'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:897:in `block in say_with_time'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:897:in `say_with_time'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:918:in `method_missing'
      /app/db/migrate/20240101000000_create_orders.rb:2:in `change'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:867:in `exec_migration'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:851:in `block (2 levels) in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:850:in `block in migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:462:in `with_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:849:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1037:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1329:in `block in execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `block in ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `block in transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:319:in `block in within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/transaction.rb:317:in `within_new_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:320:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/transactions.rb:209:in `transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1380:in `ddl_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1328:in `execute_migration_in_transaction'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `each'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1302:in `migrate_without_lock'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1253:in `migrate'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `up'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1061:in `migrate'
      /app/Rakefile:4:in `block in <top (required)>'
      Tasks: TOP => migrate
      (See full trace by running task with --trace)
      == 20240101000000 CreateOrders: migrating =====================================
      -- create_table(:orders)
  - name: "corrupt-database"
    broken: "The SQLite file's first page is overwritten."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["database disk image is malformed"]
    log: |2+
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:696:in `block (2 levels) in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:695:in `block in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/notifications/instrumenter.rb:24:in `instrument'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:687:in `log'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:48:in `exec_query'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:107:in `query'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:103:in `query_values'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/schema_statements.rb:60:in `table_exists?'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/schema_migration.rb:26:in `create_table'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1228:in `initialize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `new'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `up'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1061:in `migrate'
      /app/Rakefile:4:in `block in <top (required)>'

      Caused by:
      SQLite3::CorruptException: database disk image is malformed
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:52:in `block (2 levels) in exec_query'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:48:in `block in permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/share_lock.rb:187:in `yield_shares'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies/interlock.rb:47:in `permit_concurrent_loads'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:49:in `block in exec_query'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:696:in `block (2 levels) in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:26:in `block (2 levels) in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:25:in `block in synchronize'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `handle_interrupt'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concurrency/load_interlock_aware_monitor.rb:21:in `synchronize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:695:in `block in log'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/notifications/instrumenter.rb:24:in `instrument'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract_adapter.rb:687:in `log'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/sqlite3/database_statements.rb:48:in `exec_query'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:107:in `query'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/database_statements.rb:103:in `query_values'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/schema_statements.rb:60:in `table_exists?'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/schema_migration.rb:26:in `create_table'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1228:in `initialize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `new'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1086:in `up'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/migration.rb:1061:in `migrate'
      /app/Rakefile:4:in `block in <top (required)>'
      Tasks: TOP => migrate
      (See full trace by running task with --trace)
  - name: "no-adapter"
    broken: "The adapter's gem is not installed."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["Could not find 'mysql2'"]
    log: |2+
      rake aborted!
      LoadError: Error loading the 'mysql2' Active Record adapter. Missing a gem it depends on? Could not find 'mysql2' (~> 0.5) among 110 total gem(s)
      Checked in 'GEM_PATH=/home/app/.local/share/gem/ruby/3.1.0:/var/lib/gems/3.1.0:/usr/local/lib/ruby/gems/3.1.0:/usr/lib/ruby/gems/3.1.0:/usr/lib/x86_64-linux-gnu/ruby/gems/3.1.0:/usr/share/rubygems-integration/3.1.0:/usr/share/rubygems-integration/all:/usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0' , execute `gem env` for more information
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/mysql2_adapter.rb:6:in `<top (required)>'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:332:in `block in require'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:299:in `load_dependency'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:332:in `require'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1205:in `resolve_pool_config'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1046:in `establish_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:52:in `establish_connection'
      /app/Rakefile:3:in `block in <top (required)>'

      Caused by:
      Gem::MissingSpecError: Could not find 'mysql2' (~> 0.5) among 110 total gem(s)
      Checked in 'GEM_PATH=/home/app/.local/share/gem/ruby/3.1.0:/var/lib/gems/3.1.0:/usr/local/lib/ruby/gems/3.1.0:/usr/lib/ruby/gems/3.1.0:/usr/lib/x86_64-linux-gnu/ruby/gems/3.1.0:/usr/share/rubygems-integration/3.1.0:/usr/share/rubygems-integration/all:/usr/lib/x86_64-linux-gnu/rubygems-integration/3.1.0' , execute `gem env` for more information
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/mysql2_adapter.rb:6:in `<top (required)>'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:332:in `block in require'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:299:in `load_dependency'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/dependencies.rb:332:in `require'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1205:in `resolve_pool_config'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1046:in `establish_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:52:in `establish_connection'
      /app/Rakefile:3:in `block in <top (required)>'
      Tasks: TOP => migrate => connect
      (See full trace by running task with --trace)
  - name: "unescaped-password"
    broken: "The password in the URL holds a character that must be escaped."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["bad URI"]
    log: |2+
      rake aborted!
      URI::InvalidURIError: bad URI(is not URI?): postgres://app:hun#ter%@db.shop.invalid/shop
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations/connection_url_resolver.rb:26:in `initialize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations/url_config.rb:48:in `new'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations/url_config.rb:48:in `build_url_hash'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations/url_config.rb:38:in `initialize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations.rb:263:in `new'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations.rb:263:in `environment_url_config'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations.rb:178:in `build_configs'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/database_configurations.rb:20:in `initialize'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/core.rb:64:in `new'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/core.rb:64:in `configurations='
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/core.rb:66:in `block in <module:Core>'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concern.rb:136:in `class_eval'
      /usr/share/rubygems-integration/all/gems/activesupport-6.1.7.10/lib/active_support/concern.rb:136:in `append_features'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/base.rb:282:in `include'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/base.rb:282:in `<class:Base>'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/base.rb:265:in `<module:ActiveRecord>'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/base.rb:15:in `<top (required)>'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      <internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require'
      /app/Rakefile:3:in `block in <top (required)>'
      Tasks: TOP => migrate => connect
      (See full trace by running task with --trace)
  - name: "dropped-packets"
    broken: "Connections to the database time out."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["timeout expired"]
    log: |2+
      rake aborted!
      ActiveRecord::NoDatabaseError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: timeout expired
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:81:in `rescue in new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:77:in `new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:37:in `postgresql_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `public_send'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:926:in `checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:905:in `try_to_checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:866:in `acquire_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:588:in `checkout'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:428:in `connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1128:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:327:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:283:in `connection'
      /app/Rakefile:4:in `block in <top (required)>'

      Caused by:
      PG::ConnectionBad: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: timeout expired
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:78:in `new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:37:in `postgresql_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `public_send'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:926:in `checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:905:in `try_to_checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:866:in `acquire_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:588:in `checkout'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:428:in `connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1128:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:327:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:283:in `connection'
      /app/Rakefile:4:in `block in <top (required)>'
      Tasks: TOP => migrate
      (See full trace by running task with --trace)
  - name: "no-slots"
    broken: "The database's ordinary connections are all taken."
    command: ["rake", "migrate"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["remaining connection slots are reserved"]
    log: |2+
      rake aborted!
      ActiveRecord::ConnectionNotEstablished: connection to server at "127.0.0.1", port 5432 failed: FATAL:  remaining connection slots are reserved for non-replication superuser connections
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:83:in `rescue in new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:77:in `new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:37:in `postgresql_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `public_send'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:926:in `checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:905:in `try_to_checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:866:in `acquire_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:588:in `checkout'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:428:in `connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1128:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:327:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:283:in `connection'
      /app/Rakefile:4:in `block in <top (required)>'

      Caused by:
      PG::ConnectionBad: connection to server at "127.0.0.1", port 5432 failed: FATAL:  remaining connection slots are reserved for non-replication superuser connections
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:78:in `new_client'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/postgresql_adapter.rb:37:in `postgresql_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `public_send'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:882:in `new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:926:in `checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:905:in `try_to_checkout_new_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:866:in `acquire_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:588:in `checkout'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:428:in `connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_adapters/abstract/connection_pool.rb:1128:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:327:in `retrieve_connection'
      /usr/share/rubygems-integration/all/gems/activerecord-6.1.7.10/lib/active_record/connection_handling.rb:283:in `connection'
      /app/Rakefile:4:in `block in <top (required)>'
      Tasks: TOP => migrate
      (See full trace by running task with --trace)
  - name: "unknown-task"
    broken: "The command names a task that does not exist."
    command: ["rake", "db:prepare"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["Don't know how to build task 'db:prepare'"]
    log: |2+
      rake aborted!
      Don't know how to build task 'db:prepare' (See the list of available tasks with `rake --tasks`)

      (See full trace by running task with --trace)
