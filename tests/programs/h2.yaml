# Written by hack/record.
program: "h2"
version: "2.1.214"
language: "Java"
batch: 3
recordings:
  - name: "corrupt-store"
    broken: "The store's headers are overwritten."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Store header is corrupt"]
    log: |2+
      Exception in thread "main" org.h2.jdbc.JdbcSQLNonTransientConnectionException: File corrupted while reading record: "/data/shop.mv.db". Possible solution: use the recovery tool [90030-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:678)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:212)
      	at org.h2.mvstore.db.Store.convertMVStoreException(Store.java:166)
      	at org.h2.mvstore.db.Store.<init>(Store.java:145)
      	at org.h2.engine.Database.<init>(Database.java:324)
      	at org.h2.engine.Engine.openSession(Engine.java:92)
      	at org.h2.engine.Engine.openSession(Engine.java:222)
      	at org.h2.engine.Engine.createSession(Engine.java:201)
      	at org.h2.engine.SessionRemote.connectEmbeddedOrServer(SessionRemote.java:338)
      	at org.h2.jdbc.JdbcConnection.<init>(JdbcConnection.java:122)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:288)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:270)
      	at org.h2.tools.RunScript.process(RunScript.java:312)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
      Caused by: org.h2.mvstore.MVStoreException: Store header is corrupt: /data/shop.mv.db [2.1.214/6]
      	at org.h2.mvstore.DataUtils.newMVStoreException(DataUtils.java:1004)
      	at org.h2.mvstore.MVStore.readStoreHeader(MVStore.java:869)
      	at org.h2.mvstore.MVStore.<init>(MVStore.java:463)
      	at org.h2.mvstore.MVStore$Builder.open(MVStore.java:4082)
      	at org.h2.mvstore.db.Store.<init>(Store.java:136)
      	... 11 more
  - name: "second-process"
    broken: "Another process has the database open."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["The file is locked"]
    log: |2+
      Exception in thread "main" org.h2.jdbc.JdbcSQLNonTransientConnectionException: Database may be already in use: "/data/shop.mv.db". Possible solutions: close all other connection(s); use the server mode [90020-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:678)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:212)
      	at org.h2.mvstore.db.Store.convertMVStoreException(Store.java:168)
      	at org.h2.mvstore.db.Store.<init>(Store.java:145)
      	at org.h2.engine.Database.<init>(Database.java:324)
      	at org.h2.engine.Engine.openSession(Engine.java:92)
      	at org.h2.engine.Engine.openSession(Engine.java:222)
      	at org.h2.engine.Engine.createSession(Engine.java:201)
      	at org.h2.engine.SessionRemote.connectEmbeddedOrServer(SessionRemote.java:338)
      	at org.h2.jdbc.JdbcConnection.<init>(JdbcConnection.java:122)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:288)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:270)
      	at org.h2.tools.RunScript.process(RunScript.java:312)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
      Caused by: org.h2.mvstore.MVStoreException: The file is locked: /data/shop.mv.db [2.1.214/7]
      	at org.h2.mvstore.DataUtils.newMVStoreException(DataUtils.java:1004)
      	at org.h2.mvstore.FileStore.open(FileStore.java:178)
      	at org.h2.mvstore.FileStore.open(FileStore.java:128)
      	at org.h2.mvstore.MVStore.<init>(MVStore.java:452)
      	at org.h2.mvstore.MVStore$Builder.open(MVStore.java:4082)
      	at org.h2.mvstore.db.Store.<init>(Store.java:136)
      	... 11 more
  - name: "no-table"
    broken: "The volume is new, and nothing has made the tables."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["Table \"ORDERS\" not found"]
    log: |2+
      select count(*) from orders;Exception in thread "main" org.h2.jdbc.JdbcSQLSyntaxErrorException: Table "ORDERS" not found (this database is empty); SQL statement:
      select count(*) from orders [42104-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:502)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:223)
      	at org.h2.message.DbException.get(DbException.java:199)
      	at org.h2.command.Parser.getTableOrViewNotFoundDbException(Parser.java:8385)
      	at org.h2.command.Parser.getTableOrViewNotFoundDbException(Parser.java:8369)
      	at org.h2.command.Parser.readTableOrView(Parser.java:8358)
      	at org.h2.command.Parser.readTablePrimary(Parser.java:1863)
      	at org.h2.command.Parser.readTableReference(Parser.java:2334)
      	at org.h2.command.Parser.parseSelectFromPart(Parser.java:2772)
      	at org.h2.command.Parser.parseSelect(Parser.java:2878)
      	at org.h2.command.Parser.parseQueryPrimary(Parser.java:2762)
      	at org.h2.command.Parser.parseQueryTerm(Parser.java:2633)
      	at org.h2.command.Parser.parseQueryExpressionBody(Parser.java:2612)
      	at org.h2.command.Parser.parseQueryExpressionBodyAndEndOfQuery(Parser.java:2605)
      	at org.h2.command.Parser.parseQueryExpression(Parser.java:2598)
      	at org.h2.command.Parser.parseQuery(Parser.java:2567)
      	at org.h2.command.Parser.parsePrepared(Parser.java:724)
      	at org.h2.command.Parser.parse(Parser.java:689)
      	at org.h2.command.Parser.parse(Parser.java:661)
      	at org.h2.command.Parser.prepareCommand(Parser.java:569)
      	at org.h2.engine.SessionLocal.prepareLocal(SessionLocal.java:631)
      	at org.h2.engine.SessionLocal.prepareCommand(SessionLocal.java:554)
      	at org.h2.jdbc.JdbcConnection.prepareCommand(JdbcConnection.java:1116)
      	at org.h2.jdbc.JdbcStatement.executeInternal(JdbcStatement.java:237)
      	at org.h2.jdbc.JdbcStatement.execute(JdbcStatement.java:223)
      	at org.h2.tools.RunScript.process(RunScript.java:218)
      	at org.h2.tools.RunScript.process(RunScript.java:186)
      	at org.h2.tools.RunScript.process(RunScript.java:313)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
  - name: "wrong-password"
    broken: "The database was made with another password."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["Wrong user name or password"]
    log: |2+
      Exception in thread "main" org.h2.jdbc.JdbcSQLInvalidAuthorizationSpecException: Wrong user name or password [28000-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:510)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:223)
      	at org.h2.message.DbException.get(DbException.java:199)
      	at org.h2.message.DbException.get(DbException.java:188)
      	at org.h2.engine.Engine.validateUserAndPassword(Engine.java:393)
      	at org.h2.engine.Engine.createSession(Engine.java:206)
      	at org.h2.engine.SessionRemote.connectEmbeddedOrServer(SessionRemote.java:338)
      	at org.h2.jdbc.JdbcConnection.<init>(JdbcConnection.java:122)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:288)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:270)
      	at org.h2.tools.RunScript.process(RunScript.java:312)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
  - name: "server-down"
    broken: "The server is not running."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:tcp://db.shop.invalid/shop", "-user", "app", "-script", "/app/job.sql"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Connection refused"]
    log: |2+
      Exception in thread "main" org.h2.jdbc.JdbcSQLNonTransientConnectionException: Connection is broken: "java.net.ConnectException: Connection refused: db.shop.invalid" [90067-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:678)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:212)
      	at org.h2.engine.SessionRemote.connectServer(SessionRemote.java:437)
      	at org.h2.engine.SessionRemote.connectEmbeddedOrServer(SessionRemote.java:325)
      	at org.h2.jdbc.JdbcConnection.<init>(JdbcConnection.java:122)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:288)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:270)
      	at org.h2.tools.RunScript.process(RunScript.java:312)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
      Caused by: java.net.ConnectException: Connection refused
      	at java.base/sun.nio.ch.Net.pollConnect(Native Method)
      	at java.base/sun.nio.ch.Net.pollConnectNow(Net.java:684)
      	at java.base/sun.nio.ch.NioSocketImpl.timedFinishConnect(NioSocketImpl.java:547)
      	at java.base/sun.nio.ch.NioSocketImpl.connect(NioSocketImpl.java:602)
      	at java.base/java.net.SocksSocketImpl.connect(SocksSocketImpl.java:351)
      	at java.base/java.net.Socket.connect(Socket.java:633)
      	at org.h2.util.NetUtils.createSocket(NetUtils.java:135)
      	at org.h2.util.NetUtils.createSocket(NetUtils.java:99)
      	at org.h2.engine.SessionRemote.initTransfer(SessionRemote.java:130)
      	at org.h2.engine.SessionRemote.connectServer(SessionRemote.java:433)
      	... 7 more
  - name: "no-driver"
    broken: "The JDBC driver is not on the class path."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:postgresql://db.shop.invalid/shop", "-user", "app", "-script", "/app/job.sql"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["org.postgresql.Driver"]
    log: |2+
      Exception in thread "main" org.h2.message.DbException: Class "org.postgresql.Driver" not found [90086-214]
      	at org.h2.message.DbException.get(DbException.java:212)
      	at org.h2.util.JdbcUtils.loadUserClass(JdbcUtils.java:200)
      	at org.h2.util.JdbcUtils.load(JdbcUtils.java:366)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:295)
      	at org.h2.util.JdbcUtils.getConnection(JdbcUtils.java:270)
      	at org.h2.tools.RunScript.process(RunScript.java:312)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
      Caused by: org.h2.jdbc.JdbcSQLSyntaxErrorException: Class "org.postgresql.Driver" not found [90086-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:632)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	... 8 more
      Caused by: java.lang.ClassNotFoundException: org.postgresql.Driver
      	at java.base/jdk.internal.loader.BuiltinClassLoader.loadClass(BuiltinClassLoader.java:641)
      	at java.base/jdk.internal.loader.ClassLoaders$AppClassLoader.loadClass(ClassLoaders.java:188)
      	at java.base/java.lang.ClassLoader.loadClass(ClassLoader.java:525)
      	at java.base/java.lang.Class.forName0(Native Method)
      	at java.base/java.lang.Class.forName(Class.java:377)
      	at org.h2.util.JdbcUtils.loadUserClass(JdbcUtils.java:193)
      	... 6 more
  - name: "heap"
    broken: "A query needs more than the heap."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "RuntimeHeapExhausted"
    decisive: ["Java heap space"]
    log: |2+
      Picked up JAVA_TOOL_OPTIONS: -Xmx24m -XX:+UseSerialGC
      select listagg(repeat('x', 9000) || x) from system_range(1, 99999);Exception in thread "main" org.h2.jdbc.JdbcSQLNonTransientConnectionException: Out of memory.; SQL statement:
      select listagg(repeat('x', 9000) || x) from system_range(1, 99999) [90108-214]
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:678)
      	at org.h2.message.DbException.getJdbcSQLException(DbException.java:477)
      	at org.h2.message.DbException.get(DbException.java:212)
      	at org.h2.message.DbException.convert(DbException.java:389)
      	at org.h2.command.Command.executeQuery(Command.java:209)
      	at org.h2.jdbc.JdbcStatement.executeInternal(JdbcStatement.java:247)
      	at org.h2.jdbc.JdbcStatement.execute(JdbcStatement.java:223)
      	at org.h2.tools.RunScript.process(RunScript.java:218)
      	at org.h2.tools.RunScript.process(RunScript.java:186)
      	at org.h2.tools.RunScript.process(RunScript.java:313)
      	at org.h2.tools.RunScript.runTool(RunScript.java:139)
      	at org.h2.tools.RunScript.main(RunScript.java:66)
      Caused by: java.lang.OutOfMemoryError: Java heap space
      	at java.base/java.util.Arrays.copyOfRange(Arrays.java:3822)
      	at java.base/java.lang.StringLatin1.newString(StringLatin1.java:769)
      	at java.base/java.lang.StringBuilder.toString(StringBuilder.java:453)
      	at org.h2.expression.ConcatenationOperation.getValue(ConcatenationOperation.java:76)
      	at org.h2.expression.ConcatenationOperation.getValue(ConcatenationOperation.java:67)
      	at org.h2.expression.aggregate.Aggregate.updateAggregate(Aggregate.java:256)
      	at org.h2.expression.aggregate.AbstractAggregate.updateAggregate(AbstractAggregate.java:289)
      	at org.h2.expression.analysis.DataAnalysisOperation.updateAggregate(DataAnalysisOperation.java:260)
      	at org.h2.command.query.Select.updateAgg(Select.java:539)
      	at org.h2.command.query.Select.gatherGroup(Select.java:522)
      	at org.h2.command.query.Select.queryGroup(Select.java:488)
      	at org.h2.command.query.Select.queryWithoutCache(Select.java:828)
      	at org.h2.command.query.Query.queryWithoutCacheLazyCheck(Query.java:197)
      	at org.h2.command.query.Query.query(Query.java:512)
      	at org.h2.command.query.Query.query(Query.java:475)
      	at org.h2.command.CommandContainer.query(CommandContainer.java:251)
      	at org.h2.command.Command.executeQuery(Command.java:190)
      	... 7 more
  - name: "newer-class"
    broken: "The main class is marked as compiled for a later Java."
    command: ["java", "-XX:TieredStopAtLevel=1", "org.h2.tools.RunScript", "-url", "jdbc:h2:/data/shop", "-user", "app", "-password", "hunter2", "-script", "/app/job.sql", "-showResults"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["has been compiled by a more recent version of the Java Runtime"]
    log: |2+
      Error: LinkageError occurred while loading main class org.h2.tools.RunScript
      	java.lang.UnsupportedClassVersionError: org/h2/tools/RunScript has been compiled by a more recent version of the Java Runtime (class file version 65.0), this version of the Java Runtime only recognizes class file versions up to 61.0
