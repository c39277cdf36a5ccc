# Written by hack/record.
program: "zookeeper"
version: "3.8.0"
language: "Java"
batch: 2
recordings:
  - name: "empty-epoch"
    broken: "A crash left the epoch file empty."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Found null in /data/version-2/currentEpoch"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -                                               |_|                     
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - 
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:zookeeper.version=3.8.0-${mvngit.commit.id}, built on 2024-12-29 17:54 UTC
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:host.name=localhost
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.version=17.0.21.1
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.vendor=Debian
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.home=/usr/lib/jvm/java-17-openjdk-amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.class.path=/usr/share/java/slf4j-simple.jar:/usr/share/java/zookeeper.jar
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.library.path=/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.io.tmpdir=/tmp
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.compiler=<NA>
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.name=Linux
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.arch=amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.version=7.3.0-fc-v793
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.name=app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.home=/home/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.dir=/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.free=377MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.max=6028MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.total=388MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.enableEagerACLCheck = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.digest.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.closeSessionTxn.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.flushDelay = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxWriteQueuePollTime = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxBatchSize=1000
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.intBufferStartingSizeBytes = 1024
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.snapshotSizeFactor = 0.33
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.commitLogCount=500
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - Using insecure (non-TLS) quorum communication
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - Port unification disabled
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.enabled set to false
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.reachabilityCheckEnabled set to true
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.reachabilityCheckTimeoutMs set to 1000
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - QuorumPeer communication is not secured! (SASL auth disabled)
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - quorum.cnxn.threads.size set to 20
      [main] INFO org.apache.zookeeper.server.persistence.SnapStream - zookeeper.snapshot.compression.method = CHECKED
      [main] INFO org.apache.zookeeper.server.persistence.FileTxnSnapLog - Snapshotting: 0x0 to /data/version-2/snapshot.0
      [main] INFO org.apache.zookeeper.server.ZKDatabase - Snapshot loaded in 65 ms, highest zxid is 0x0, digest is 1371985504
      [main] ERROR org.apache.zookeeper.server.quorum.QuorumPeer - Unable to load database on disk
      java.io.IOException: Found null in /data/version-2/currentEpoch
      	at org.apache.zookeeper.server.quorum.QuorumPeer.readLongFromFile(QuorumPeer.java:2186)
      	at org.apache.zookeeper.server.quorum.QuorumPeer.loadDataBase(QuorumPeer.java:1152)
      	at org.apache.zookeeper.server.quorum.QuorumPeer.start(QuorumPeer.java:1132)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.runFromConfig(QuorumPeerMain.java:229)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:137)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      [main] ERROR org.apache.zookeeper.server.quorum.QuorumPeerMain - Unexpected exception, exiting abnormally
      java.lang.RuntimeException: Unable to run quorum server 
      	at org.apache.zookeeper.server.quorum.QuorumPeer.loadDataBase(QuorumPeer.java:1201)
      	at org.apache.zookeeper.server.quorum.QuorumPeer.start(QuorumPeer.java:1132)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.runFromConfig(QuorumPeerMain.java:229)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:137)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      Caused by: java.io.IOException: Found null in /data/version-2/currentEpoch
      	at org.apache.zookeeper.server.quorum.QuorumPeer.readLongFromFile(QuorumPeer.java:2186)
      	at org.apache.zookeeper.server.quorum.QuorumPeer.loadDataBase(QuorumPeer.java:1152)
      	... 4 more
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 1
  - name: "corrupt-log"
    broken: "The transaction log's header is overwritten."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["has invalid magic number"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.total=388MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.enableEagerACLCheck = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.digest.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.closeSessionTxn.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.flushDelay = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxWriteQueuePollTime = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxBatchSize=1000
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.intBufferStartingSizeBytes = 1024
      [main] INFO org.apache.zookeeper.server.BlueThrottle - Weighed connection throttling is disabled
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - minSessionTimeout set to 4000 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - maxSessionTimeout set to 40000 ms
      [main] INFO org.apache.zookeeper.server.ResponseCache - getData response cache size is initialized with value 400.
      [main] INFO org.apache.zookeeper.server.ResponseCache - getChildren response cache size is initialized with value 400.
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotCapacity = 60
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotDuration = 15
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.maxDepth = 6
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.initialDelay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.delay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.enabled = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The max bytes for all large requests are set to 104857600
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The large request threshold is set to -1
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.enabled = false
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.schemes = []
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Created server with tickTime 2000 ms minSessionTimeout 4000 ms maxSessionTimeout 40000 ms clientPortListenBacklog -1 datadir /data/version-2 snapdir /data/version-2
      [main] INFO org.apache.zookeeper.server.ServerCnxnFactory - Using org.apache.zookeeper.server.NIOServerCnxnFactory as server connection factory
      [main] WARN org.apache.zookeeper.server.ServerCnxnFactory - maxCnxns is not configured, using default value 0.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - Configuring NIO connection handler with 10s sessionless connection timeout, 1 selector thread(s), 4 worker threads, and 64 kB direct buffers.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - binding to port /127.0.0.1:2181
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.snapshotSizeFactor = 0.33
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.commitLogCount=500
      [main] INFO org.apache.zookeeper.server.persistence.SnapStream - zookeeper.snapshot.compression.method = CHECKED
      [main] INFO org.apache.zookeeper.server.persistence.FileSnap - Reading snapshot /data/version-2/snapshot.0
      [main] INFO org.apache.zookeeper.server.DataTree - The digest value is empty in snapshot
      [main] ERROR org.apache.zookeeper.server.ZooKeeperServerMain - Unexpected exception, exiting abnormally
      java.io.IOException: Transaction log: /data/version-2/log.1 has invalid magic number 1647696666 != 1514884167
      	at org.apache.zookeeper.server.persistence.FileTxnLog$FileTxnIterator.inStreamCreated(FileTxnLog.java:711)
      	at org.apache.zookeeper.server.persistence.FileTxnLog$FileTxnIterator.createInputArchive(FileTxnLog.java:725)
      	at org.apache.zookeeper.server.persistence.FileTxnLog$FileTxnIterator.goToNextLog(FileTxnLog.java:693)
      	at org.apache.zookeeper.server.persistence.FileTxnLog$FileTxnIterator.init(FileTxnLog.java:669)
      	at org.apache.zookeeper.server.persistence.FileTxnLog$FileTxnIterator.<init>(FileTxnLog.java:628)
      	at org.apache.zookeeper.server.persistence.FileTxnLog.read(FileTxnLog.java:448)
      	at org.apache.zookeeper.server.persistence.FileTxnLog.read(FileTxnLog.java:435)
      	at org.apache.zookeeper.server.persistence.FileTxnSnapLog.fastForwardFromEdits(FileTxnSnapLog.java:330)
      	at org.apache.zookeeper.server.persistence.FileTxnSnapLog.lambda$restore$0(FileTxnSnapLog.java:267)
      	at org.apache.zookeeper.server.persistence.FileTxnSnapLog.restore(FileTxnSnapLog.java:312)
      	at org.apache.zookeeper.server.ZKDatabase.loadDataBase(ZKDatabase.java:285)
      	at org.apache.zookeeper.server.ZooKeeperServer.loadData(ZooKeeperServer.java:520)
      	at org.apache.zookeeper.server.ZooKeeperServer.startdata(ZooKeeperServer.java:693)
      	at org.apache.zookeeper.server.NIOServerCnxnFactory.startup(NIOServerCnxnFactory.java:744)
      	at org.apache.zookeeper.server.ServerCnxnFactory.startup(ServerCnxnFactory.java:130)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.runFromConfig(ZooKeeperServerMain.java:161)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.initializeAndRun(ZooKeeperServerMain.java:113)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.main(ZooKeeperServerMain.java:68)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:141)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 1
  - name: "no-myid"
    broken: "The member's ID file is not there."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 2
    cause: "MissingFile"
    also: "InvalidConfig"
    decisive: ["myid file is missing"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - Reading configuration from: /app/zoo.cfg
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - clientPortAddress is 127.0.0.1:2181
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - secureClientPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - observerMasterPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - metricsProvider.className is org.apache.zookeeper.metrics.impl.DefaultMetricsProvider
      [main] WARN org.apache.zookeeper.server.quorum.QuorumPeerConfig - No server failure will be tolerated. You need at least 3 servers.
      [main] ERROR org.apache.zookeeper.server.quorum.QuorumPeerMain - Invalid config, exiting abnormally
      org.apache.zookeeper.server.quorum.QuorumPeerConfig$ConfigException: Error processing /app/zoo.cfg
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parse(QuorumPeerConfig.java:198)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:125)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      Caused by: java.lang.IllegalArgumentException: myid file is missing
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.checkValidity(QuorumPeerConfig.java:792)
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.setupQuorumPeerConfig(QuorumPeerConfig.java:663)
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parseProperties(QuorumPeerConfig.java:487)
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parse(QuorumPeerConfig.java:194)
      	... 2 more
      Invalid config, exiting abnormally
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 2
  - name: "wrong-id"
    broken: "The member's ID is not in the server list."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["My id 3 not in the peer list"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - minSessionTimeout set to 4000
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - maxSessionTimeout set to 40000
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - initLimit set to 5
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - syncLimit set to 2
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - connectToLearnerMasterLimit set to 0
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - 
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -   ______                  _                                          
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -  |___  /                 | |                                         
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -     / /    ___     ___   | | __   ___    ___   _ __     ___   _ __   
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -    / /    / _ \   / _ \  | |/ /  / _ \  / _ \ | '_ \   / _ \ | '__|
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -   / /__  | (_) | | (_) | |   <  |  __/ |  __/ | |_) | |  __/ | |    
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -  /_____|  \___/   \___/  |_|\_\  \___|  \___| | .__/   \___| |_|
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -                                               | |                     
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer -                                               |_|                     
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - 
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:zookeeper.version=3.8.0-${mvngit.commit.id}, built on 2024-12-29 17:54 UTC
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:host.name=localhost
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.version=17.0.21.1
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.vendor=Debian
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.home=/usr/lib/jvm/java-17-openjdk-amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.class.path=/usr/share/java/slf4j-simple.jar:/usr/share/java/zookeeper.jar
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.library.path=/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.io.tmpdir=/tmp
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.compiler=<NA>
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.name=Linux
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.arch=amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.version=7.3.0-fc-v793
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.name=app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.home=/home/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.dir=/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.free=377MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.max=6028MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.total=388MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.enableEagerACLCheck = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.digest.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.closeSessionTxn.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.flushDelay = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxWriteQueuePollTime = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxBatchSize=1000
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.intBufferStartingSizeBytes = 1024
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.snapshotSizeFactor = 0.33
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.commitLogCount=500
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - Using insecure (non-TLS) quorum communication
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - Port unification disabled
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.enabled set to false
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.reachabilityCheckEnabled set to true
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - multiAddress.reachabilityCheckTimeoutMs set to 1000
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - QuorumPeer communication is not secured! (SASL auth disabled)
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeer - quorum.cnxn.threads.size set to 20
      [main] ERROR org.apache.zookeeper.server.quorum.QuorumPeerMain - Unexpected exception, exiting abnormally
      java.lang.RuntimeException: My id 3 not in the peer list
      	at org.apache.zookeeper.server.quorum.QuorumPeer.start(QuorumPeer.java:1130)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.runFromConfig(QuorumPeerMain.java:229)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:137)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 1
  - name: "service-link"
    broken: "A Service's link variable was written into clientPort."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 2
    cause: "InvalidConfig"
    decisive: ["For input string: \"tcp://127.0.0.1:2181\""]
    log: |2+
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - Reading configuration from: /app/zoo.cfg
      [main] ERROR org.apache.zookeeper.server.quorum.QuorumPeerMain - Invalid config, exiting abnormally
      org.apache.zookeeper.server.quorum.QuorumPeerConfig$ConfigException: Error processing /app/zoo.cfg
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parse(QuorumPeerConfig.java:198)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:125)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      Caused by: java.lang.NumberFormatException: For input string: "tcp://127.0.0.1:2181"
      	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
      	at java.base/java.lang.Integer.parseInt(Integer.java:668)
      	at java.base/java.lang.Integer.parseInt(Integer.java:786)
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parseProperties(QuorumPeerConfig.java:288)
      	at org.apache.zookeeper.server.quorum.QuorumPeerConfig.parse(QuorumPeerConfig.java:194)
      	... 2 more
      Invalid config, exiting abnormally
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 2
  - name: "root-volume"
    broken: "The volume belongs to root."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 3
    cause: "PermissionDenied"
    decisive: ["Cannot write to data directory"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - Reading configuration from: /app/zoo.cfg
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - clientPortAddress is 127.0.0.1:2181
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - secureClientPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - observerMasterPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - metricsProvider.className is org.apache.zookeeper.metrics.impl.DefaultMetricsProvider
      [main] INFO org.apache.zookeeper.server.DatadirCleanupManager - autopurge.snapRetainCount set to 3
      [main] INFO org.apache.zookeeper.server.DatadirCleanupManager - autopurge.purgeInterval set to 0
      [main] INFO org.apache.zookeeper.server.DatadirCleanupManager - Purge task is not scheduled.
      [main] WARN org.apache.zookeeper.server.quorum.QuorumPeerMain - Either no config or no quorum defined in config, running in standalone mode
      [main] INFO org.apache.zookeeper.jmx.ManagedUtil - Log4j 1.2 jmx support not found; jmx disabled.
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - Reading configuration from: /app/zoo.cfg
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - clientPortAddress is 127.0.0.1:2181
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - secureClientPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - observerMasterPort is not set
      [main] INFO org.apache.zookeeper.server.quorum.QuorumPeerConfig - metricsProvider.className is org.apache.zookeeper.metrics.impl.DefaultMetricsProvider
      [main] INFO org.apache.zookeeper.server.ZooKeeperServerMain - Starting server
      [main] INFO org.apache.zookeeper.server.ServerMetrics - ServerMetrics initialized with provider org.apache.zookeeper.metrics.impl.DefaultMetricsProvider@4f2410ac
      [main] INFO org.apache.zookeeper.server.auth.DigestAuthenticationProvider - ACL digest algorithm is: SHA1
      [main] INFO org.apache.zookeeper.server.auth.DigestAuthenticationProvider - zookeeper.DigestAuthenticationProvider.enabled = true
      [main] INFO org.apache.zookeeper.server.persistence.FileTxnSnapLog - zookeeper.snapshot.trust.empty : false
      [main] ERROR org.apache.zookeeper.server.ZooKeeperServerMain - Unable to access datadir, exiting abnormally
      org.apache.zookeeper.server.persistence.FileTxnSnapLog$DatadirException: Cannot write to data directory /data/version-2
      	at org.apache.zookeeper.server.persistence.FileTxnSnapLog.<init>(FileTxnSnapLog.java:140)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.runFromConfig(ZooKeeperServerMain.java:139)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.initializeAndRun(ZooKeeperServerMain.java:113)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.main(ZooKeeperServerMain.java:68)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:141)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      Unable to access datadir, exiting abnormally
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 3
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.version=17.0.21.1
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.vendor=Debian
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.home=/usr/lib/jvm/java-17-openjdk-amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.class.path=/usr/share/java/slf4j-simple.jar:/usr/share/java/zookeeper.jar
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.library.path=/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.io.tmpdir=/tmp
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:java.compiler=<NA>
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.name=Linux
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.arch=amd64
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.version=7.3.0-fc-v793
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.name=app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.home=/home/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:user.dir=/app
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.free=378MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.max=6028MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Server environment:os.memory.total=388MB
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.enableEagerACLCheck = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.digest.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.closeSessionTxn.enabled = true
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.flushDelay = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxWriteQueuePollTime = 0 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.maxBatchSize=1000
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - zookeeper.intBufferStartingSizeBytes = 1024
      [main] INFO org.apache.zookeeper.server.BlueThrottle - Weighed connection throttling is disabled
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - minSessionTimeout set to 4000 ms
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - maxSessionTimeout set to 40000 ms
      [main] INFO org.apache.zookeeper.server.ResponseCache - getData response cache size is initialized with value 400.
      [main] INFO org.apache.zookeeper.server.ResponseCache - getChildren response cache size is initialized with value 400.
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotCapacity = 60
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotDuration = 15
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.maxDepth = 6
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.initialDelay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.delay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.enabled = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The max bytes for all large requests are set to 104857600
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The large request threshold is set to -1
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.enabled = false
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.schemes = []
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Created server with tickTime 2000 ms minSessionTimeout 4000 ms maxSessionTimeout 40000 ms clientPortListenBacklog -1 datadir /data/version-2 snapdir /data/version-2
      [main] INFO org.apache.zookeeper.server.ServerCnxnFactory - Using org.apache.zookeeper.server.NIOServerCnxnFactory as server connection factory
      [main] WARN org.apache.zookeeper.server.ServerCnxnFactory - maxCnxns is not configured, using default value 0.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - Configuring NIO connection handler with 10s sessionless connection timeout, 1 selector thread(s), 4 worker threads, and 64 kB direct buffers.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - binding to port /127.0.0.1:2181
      [main] ERROR org.apache.zookeeper.server.ZooKeeperServerMain - Unexpected exception, exiting abnormally
      java.net.BindException: Address already in use
      	at java.base/sun.nio.ch.Net.bind0(Native Method)
      	at java.base/sun.nio.ch.Net.bind(Net.java:567)
      	at java.base/sun.nio.ch.ServerSocketChannelImpl.netBind(ServerSocketChannelImpl.java:337)
      	at java.base/sun.nio.ch.ServerSocketChannelImpl.bind(ServerSocketChannelImpl.java:294)
      	at java.base/sun.nio.ch.ServerSocketAdaptor.bind(ServerSocketAdaptor.java:89)
      	at java.base/sun.nio.ch.ServerSocketAdaptor.bind(ServerSocketAdaptor.java:81)
      	at org.apache.zookeeper.server.NIOServerCnxnFactory.configure(NIOServerCnxnFactory.java:662)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.runFromConfig(ZooKeeperServerMain.java:160)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.initializeAndRun(ZooKeeperServerMain.java:113)
      	at org.apache.zookeeper.server.ZooKeeperServerMain.main(ZooKeeperServerMain.java:68)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.initializeAndRun(QuorumPeerMain.java:141)
      	at org.apache.zookeeper.server.quorum.QuorumPeerMain.main(QuorumPeerMain.java:91)
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [main] ERROR org.apache.zookeeper.util.ServiceUtils - Exiting JVM with code 1
  - name: "healthy"
    broken: "Nothing: an HTTP check is pointed at its client port, and then it is killed."
    command: ["java", "-XX:TieredStopAtLevel=1", "-Dzookeeper.admin.enableServer=false", "org.apache.zookeeper.server.quorum.QuorumPeerMain", "/app/zoo.cfg"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      [main] INFO org.apache.zookeeper.server.ResponseCache - getChildren response cache size is initialized with value 400.
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotCapacity = 60
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.slotDuration = 15
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.maxDepth = 6
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.initialDelay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.delay = 5
      [main] INFO org.apache.zookeeper.server.util.RequestPathMetricsCollector - zookeeper.pathStats.enabled = false
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The max bytes for all large requests are set to 104857600
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - The large request threshold is set to -1
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.enabled = false
      [main] INFO org.apache.zookeeper.server.AuthenticationHelper - zookeeper.enforce.auth.schemes = []
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Created server with tickTime 2000 ms minSessionTimeout 4000 ms maxSessionTimeout 40000 ms clientPortListenBacklog -1 datadir /data/version-2 snapdir /data/version-2
      [main] INFO org.apache.zookeeper.server.ServerCnxnFactory - Using org.apache.zookeeper.server.NIOServerCnxnFactory as server connection factory
      [main] WARN org.apache.zookeeper.server.ServerCnxnFactory - maxCnxns is not configured, using default value 0.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - Configuring NIO connection handler with 10s sessionless connection timeout, 1 selector thread(s), 4 worker threads, and 64 kB direct buffers.
      [main] INFO org.apache.zookeeper.server.NIOServerCnxnFactory - binding to port /127.0.0.1:2181
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.watch.WatchManagerFactory - Using org.apache.zookeeper.server.watch.WatchManager as watch manager
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.snapshotSizeFactor = 0.33
      [main] INFO org.apache.zookeeper.server.ZKDatabase - zookeeper.commitLogCount=500
      [main] INFO org.apache.zookeeper.server.persistence.SnapStream - zookeeper.snapshot.compression.method = CHECKED
      [main] INFO org.apache.zookeeper.server.persistence.FileTxnSnapLog - Snapshotting: 0x0 to /data/version-2/snapshot.0
      [main] INFO org.apache.zookeeper.server.ZKDatabase - Snapshot loaded in 79 ms, highest zxid is 0x0, digest is 1371985504
      [main] INFO org.apache.zookeeper.server.persistence.FileTxnSnapLog - Snapshotting: 0x0 to /data/version-2/snapshot.0
      [main] INFO org.apache.zookeeper.server.ZooKeeperServer - Snapshot taken in 8 ms
      [main] INFO org.apache.zookeeper.server.RequestThrottler - zookeeper.request_throttler.shutdownTimeout = 10000 ms
      [ProcessThread(sid:0 cport:2181):] INFO org.apache.zookeeper.server.PrepRequestProcessor - PrepRequestProcessor (sid:0) started, reconfigEnabled=false
      [main] INFO org.apache.zookeeper.server.ContainerManager - Using checkIntervalMs=60000 maxPerMinute=10000 maxNeverUsedIntervalMs=0
      [main] INFO org.apache.zookeeper.audit.ZKAuditProvider - ZooKeeper audit is disabled.
      [NIOWorkerThread-1] WARN org.apache.zookeeper.server.NIOServerCnxn - Close of session 0x0
      java.io.IOException: Len error. A message from /127.0.0.1:40996 with advertised length of 1195725856 is either a malformed message or too large to process (length is greater than jute.maxbuffer=1048575)
      	at org.apache.zookeeper.server.NIOServerCnxn.readLength(NIOServerCnxn.java:552)
      	at org.apache.zookeeper.server.NIOServerCnxn.doIO(NIOServerCnxn.java:342)
      	at org.apache.zookeeper.server.NIOServerCnxnFactory$IOWorkRequest.doWork(NIOServerCnxnFactory.java:508)
      	at org.apache.zookeeper.server.WorkerService$ScheduledWorkRequest.run(WorkerService.java:153)
      	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
      	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
      	at java.base/java.lang.Thread.run(Thread.java:840)
      [NIOWorkerThread-2] WARN org.apache.zookeeper.server.NIOServerCnxn - Close of session 0x0
      java.io.IOException: Len error. A message from /127.0.0.1:41008 with advertised length of 1195725856 is either a malformed message or too large to process (length is greater than jute.maxbuffer=1048575)
      	at org.apache.zookeeper.server.NIOServerCnxn.readLength(NIOServerCnxn.java:552)
      	at org.apache.zookeeper.server.NIOServerCnxn.doIO(NIOServerCnxn.java:342)
      	at org.apache.zookeeper.server.NIOServerCnxnFactory$IOWorkRequest.doWork(NIOServerCnxnFactory.java:508)
      	at org.apache.zookeeper.server.WorkerService$ScheduledWorkRequest.run(WorkerService.java:153)
      	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
      	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
      	at java.base/java.lang.Thread.run(Thread.java:840)
      [NIOWorkerThread-3] WARN org.apache.zookeeper.server.NIOServerCnxn - Unexpected exception
      EndOfStreamException: Unable to read additional data from client, it probably closed the socket: address = /127.0.0.1:41010, session = 0x0
      	at org.apache.zookeeper.server.NIOServerCnxn.handleFailedRead(NIOServerCnxn.java:173)
      	at org.apache.zookeeper.server.NIOServerCnxn.doIO(NIOServerCnxn.java:336)
      	at org.apache.zookeeper.server.NIOServerCnxnFactory$IOWorkRequest.doWork(NIOServerCnxnFactory.java:508)
      	at org.apache.zookeeper.server.WorkerService$ScheduledWorkRequest.run(WorkerService.java:153)
      	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
      	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
      	at java.base/java.lang.Thread.run(Thread.java:840)
