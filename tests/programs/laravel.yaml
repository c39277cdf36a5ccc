# Written by hack/record.
program: "laravel"
version: "8.83.26"
language: "PHP"
batch: 3
recordings:
  - name: "no-column"
    broken: "A column that it writes has not been added."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["Undefined column"]
    log: |2+

      In Connection.php line 712:
                                                                                     
        SQLSTATE[42703]: Undefined column: 7 ERROR:  column "open" of relation "ord  
        ers" does not exist                                                          
        LINE 1: update "orders" set "open" = $1                                      
                                    ^ (SQL: update "orders" set "open" = 0)          
                                                                                     

      In Connection.php line 526:
                                                                                     
        SQLSTATE[42703]: Undefined column: 7 ERROR:  column "open" of relation "ord  
        ers" does not exist                                                          
        LINE 1: update "orders" set "open" = $1                                      
                                    ^                                                
                                                                                     

  - name: "database-down"
    broken: "The database is not running."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Connection refused"]
    log: |2+

      In Connection.php line 712:
                                                                                     
        SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1),   
        port 5432 failed: Connection refused                                         
        	Is the server running on that host and accepting TCP/IP connections? (SQL:   
         update "orders" set "open" = 0)                                             
                                                                                     

      In Connector.php line 70:
                                                                                     
        SQLSTATE[08006] [7] connection to server at "db.shop.invalid" (127.0.0.1),   
        port 5432 failed: Connection refused                                         
        	Is the server running on that host and accepting TCP/IP connections?         
                                                                                     

  - name: "no-key"
    broken: "APP_KEY is not set."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["No application encryption key has been specified"]
    log: |2+

      In EncryptionServiceProvider.php line 101:
                                                           
        No application encryption key has been specified.  
                                                           

  - name: "unknown-connection"
    broken: "DB_CONNECTION names a connection that is not defined."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Database connection [postgres] not configured"]
    log: |2+

      In DatabaseManager.php line 161:
                                                        
        Database connection [postgres] not configured.  
                                                        

  - name: "no-database-file"
    broken: "The SQLite file does not exist."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "MissingFile"
    also: "SchemaMismatch"
    decisive: ["Database (/data/shop.sqlite) does not exist"]
    log: |2+

      In Connection.php line 712:
                                                                                     
        Database (/data/shop.sqlite) does not exist. (SQL: update "orders" set "ope  
        n" = 0)                                                                      
                                                                                     

      In SQLiteConnector.php line 34:
                                                      
        Database (/data/shop.sqlite) does not exist.  
                                                      

  - name: "root-storage"
    broken: "Its log folder belongs to root."
    command: ["php", "artisan", "orders:close"]
    exitCode: 0
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+

      In StreamHandler.php line 146:
                                                                                     
        The stream or file "/app/storage/logs/laravel.log" could not be opened in a  
        ppend mode: Failed to open stream: Permission denied                         
        The exception occurred while attempting to log: The stream or file "/app/st  
        orage/logs/laravel.log" could not be opened in append mode: Failed to open   
        stream: Permission denied                                                    
        The exception occurred while attempting to log: The stream or file "/app/st  
        orage/logs/laravel.log" could not be opened in append mode: Failed to open   
        stream: Permission denied                                                    
        The exception occurred while attempting to log: Closing orders               
        Context: {"exception":{}}                                                    
        Context: {"exception":{}}                                                    
                                                                                     

  - name: "development-provider"
    broken: "A provider from a development package is not installed."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["TelescopeServiceProvider\" not found"]
    log: |2+

      In ProviderRepository.php line 208:
                                                                      
        Class "Laravel\Telescope\TelescopeServiceProvider" not found  
                                                                      

  - name: "null-bug"
    broken: "The command calls a method on null."
    command: ["php", "artisan", "orders:close"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Call to a member function close() on null"]
    log: |2+
      Closing orders

      In job.php line 1:
                                                   
        Call to a member function close() on null  
                                                   

