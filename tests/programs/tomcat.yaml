# Written by hack/record.
program: "tomcat"
version: "10.1.60.0"
language: "Java"
batch: 1
recordings:
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      30-Dec-2026 04:21:23.749 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version name:   Apache Tomcat/10.1.60 (Debian)
      30-Dec-2026 04:21:23.764 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server built:          Sep 20 2026 11:06:01 UTC
      30-Dec-2026 04:21:23.765 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version number: 10.1.60.0
      30-Dec-2026 04:21:23.765 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Name:               Linux
      30-Dec-2026 04:21:23.769 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Version:            7.3.0-fc-v793
      30-Dec-2026 04:21:23.769 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Architecture:          amd64
      30-Dec-2026 04:21:23.770 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Java Home:             /usr/lib/jvm/java-17-openjdk-amd64
      30-Dec-2026 04:21:23.770 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Version:           17.0.21.1+2-1-deb12u1-Debian
      30-Dec-2026 04:21:23.770 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Vendor:            Debian
      30-Dec-2026 04:21:23.770 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_BASE:         /app
      30-Dec-2026 04:21:23.770 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_HOME:         /usr/share/tomcat10
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.config.file=/app/conf/logging.properties
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:TieredStopAtLevel=1
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.startup.EXIT_ON_INIT_FAILURE=true
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djdk.tls.ephemeralDHKeySize=2048
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.protocol.handler.pkgs=org.apache.catalina.webresources
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dsun.io.useCanonCaches=false
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.security.SecurityListener.UMASK=0027
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang=ALL-UNNAMED
      30-Dec-2026 04:21:23.875 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.io=ALL-UNNAMED
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util=ALL-UNNAMED
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.base=/app
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.home=/usr/share/tomcat10
      30-Dec-2026 04:21:23.876 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.io.tmpdir=/app/temp
      30-Dec-2026 04:21:25.666 INFO [main] org.apache.coyote.AbstractProtocol.init Initializing ProtocolHandler ["http-nio-127.0.0.1-8080"]
      30-Dec-2026 04:21:25.797 SEVERE [main] org.apache.catalina.startup.Bootstrap.main Error running command
      	java.lang.Error: org.apache.catalina.LifecycleException: Protocol handler initialization failed
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:837)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      	Caused by: org.apache.catalina.LifecycleException: Protocol handler initialization failed
      		at org.apache.catalina.connector.Connector.initInternal(Connector.java:1285)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.core.StandardService.initInternal(StandardService.java:543)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.core.StandardServer.initInternal(StandardServer.java:962)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:834)
      		... 7 more
      	Caused by: java.net.BindException: Address already in use
      		at java.base/sun.nio.ch.Net.bind0(Native Method)
      		at java.base/sun.nio.ch.Net.bind(Net.java:567)
      		at java.base/sun.nio.ch.ServerSocketChannelImpl.netBind(ServerSocketChannelImpl.java:337)
      		at java.base/sun.nio.ch.ServerSocketChannelImpl.bind(ServerSocketChannelImpl.java:294)
      		at org.apache.tomcat.util.net.NioEndpoint.initServerSocket(NioEndpoint.java:493)
      		at org.apache.tomcat.util.net.NioEndpoint.bind(NioEndpoint.java:377)
      		at org.apache.tomcat.util.net.AbstractEndpoint.bindWithCleanup(AbstractEndpoint.java:1926)
      		at org.apache.tomcat.util.net.AbstractEndpoint.init(AbstractEndpoint.java:1944)
      		at org.apache.coyote.AbstractProtocol.init(AbstractProtocol.java:958)
      		at org.apache.coyote.http11.AbstractHttp11Protocol.init(AbstractHttp11Protocol.java:95)
      		at org.apache.catalina.connector.Connector.initInternal(Connector.java:1283)
      		... 13 more
  - name: "unclosed-element"
    broken: "An element in server.xml is not closed."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["must be terminated by the matching end-tag"]
    log: |2+
      30-Dec-2026 04:21:22.675 WARNING [main] org.apache.tomcat.util.digester.Digester.endElement No rules found matching [Server/Service/Connector/Engine/Host]
      30-Dec-2026 04:21:22.703 WARNING [main] org.apache.tomcat.util.digester.Digester.endElement No rules found matching [Server/Service/Connector/Engine]
      30-Dec-2026 04:21:22.732 SEVERE [main] org.apache.tomcat.util.digester.Digester.fatalError Parse fatal error at line [6] column [5]
      	org.xml.sax.SAXParseException; systemId: file:/app/conf/server.xml; lineNumber: 6; columnNumber: 5; The element type "Connector" must be terminated by the matching end-tag "</Connector>".
      		at java.xml/com.sun.org.apache.xerces.internal.util.ErrorHandlerWrapper.createSAXParseException(ErrorHandlerWrapper.java:204)
      		at java.xml/com.sun.org.apache.xerces.internal.util.ErrorHandlerWrapper.fatalError(ErrorHandlerWrapper.java:178)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLErrorReporter.reportError(XMLErrorReporter.java:400)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLErrorReporter.reportError(XMLErrorReporter.java:327)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLScanner.reportFatalError(XMLScanner.java:1465)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanEndElement(XMLDocumentFragmentScannerImpl.java:1695)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl$FragmentContentDriver.next(XMLDocumentFragmentScannerImpl.java:2899)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentScannerImpl.next(XMLDocumentScannerImpl.java:605)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanDocument(XMLDocumentFragmentScannerImpl.java:542)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:889)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:825)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XMLParser.parse(XMLParser.java:141)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.parse(AbstractSAXParser.java:1224)
      		at java.xml/com.sun.org.apache.xerces.internal.jaxp.SAXParserImpl$JAXPSAXParser.parse(SAXParserImpl.java:637)
      		at org.apache.tomcat.util.digester.Digester.parse(Digester.java:1621)
      		at org.apache.catalina.startup.Catalina.parseServerXml(Catalina.java:720)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:819)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      30-Dec-2026 04:21:22.745 WARNING [main] org.apache.catalina.startup.Catalina.parseServerXml Unable to load server configuration from [/app/conf/server.xml]
      	org.xml.sax.SAXParseException; systemId: file:/app/conf/server.xml; lineNumber: 6; columnNumber: 5; The element type "Connector" must be terminated by the matching end-tag "</Connector>".
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.parse(AbstractSAXParser.java:1251)
      		at java.xml/com.sun.org.apache.xerces.internal.jaxp.SAXParserImpl$JAXPSAXParser.parse(SAXParserImpl.java:637)
      		at org.apache.tomcat.util.digester.Digester.parse(Digester.java:1621)
      		at org.apache.catalina.startup.Catalina.parseServerXml(Catalina.java:720)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:819)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      30-Dec-2026 04:21:22.746 SEVERE [main] org.apache.catalina.startup.Bootstrap.main Cannot start server. Server instance is not configured.
  - name: "absent-listener"
    broken: "server.xml names a listener whose class is not in the image."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["ClassNotFoundException: org.apache.catalina.core.JasperListener"]
    log: |2+
      30-Dec-2026 04:21:22.586 SEVERE [main] org.apache.tomcat.util.digester.Digester.startElement Begin event threw exception
      	java.lang.ClassNotFoundException: org.apache.catalina.core.JasperListener
      		at java.base/java.net.URLClassLoader.findClass(URLClassLoader.java:445)
      		at java.base/java.lang.ClassLoader.loadClass(ClassLoader.java:592)
      		at java.base/java.lang.ClassLoader.loadClass(ClassLoader.java:525)
      		at org.apache.tomcat.util.digester.ObjectCreateRule.begin(ObjectCreateRule.java:96)
      		at org.apache.catalina.startup.ListenerCreateRule.begin(ListenerCreateRule.java:80)
      		at org.apache.tomcat.util.digester.Digester.startElement(Digester.java:1355)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.startElement(AbstractSAXParser.java:518)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractXMLDocumentParser.emptyElement(AbstractXMLDocumentParser.java:183)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanStartElement(XMLDocumentFragmentScannerImpl.java:1387)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl$FragmentContentDriver.next(XMLDocumentFragmentScannerImpl.java:2726)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentScannerImpl.next(XMLDocumentScannerImpl.java:605)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanDocument(XMLDocumentFragmentScannerImpl.java:542)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:889)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:825)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XMLParser.parse(XMLParser.java:141)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.parse(AbstractSAXParser.java:1224)
      		at java.xml/com.sun.org.apache.xerces.internal.jaxp.SAXParserImpl$JAXPSAXParser.parse(SAXParserImpl.java:637)
      		at org.apache.tomcat.util.digester.Digester.parse(Digester.java:1621)
      		at org.apache.catalina.startup.Catalina.parseServerXml(Catalina.java:720)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:819)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      30-Dec-2026 04:21:22.634 WARNING [main] org.apache.catalina.startup.Catalina.parseServerXml Unable to load server configuration from [/app/conf/server.xml]
      	org.xml.sax.SAXParseException; systemId: file:/app/conf/server.xml; lineNumber: 2; columnNumber: 66; Error at line [2] column [66]: [org.apache.catalina.core.JasperListener]
      		at org.apache.tomcat.util.digester.Digester.createSAXException(Digester.java:2072)
      		at org.apache.tomcat.util.digester.Digester.createSAXException(Digester.java:2105)
      		at org.apache.tomcat.util.digester.Digester.startElement(Digester.java:1361)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.startElement(AbstractSAXParser.java:518)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractXMLDocumentParser.emptyElement(AbstractXMLDocumentParser.java:183)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanStartElement(XMLDocumentFragmentScannerImpl.java:1387)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl$FragmentContentDriver.next(XMLDocumentFragmentScannerImpl.java:2726)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentScannerImpl.next(XMLDocumentScannerImpl.java:605)
      		at java.xml/com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl.scanDocument(XMLDocumentFragmentScannerImpl.java:542)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:889)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XML11Configuration.parse(XML11Configuration.java:825)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.XMLParser.parse(XMLParser.java:141)
      		at java.xml/com.sun.org.apache.xerces.internal.parsers.AbstractSAXParser.parse(AbstractSAXParser.java:1224)
      		at java.xml/com.sun.org.apache.xerces.internal.jaxp.SAXParserImpl$JAXPSAXParser.parse(SAXParserImpl.java:637)
      		at org.apache.tomcat.util.digester.Digester.parse(Digester.java:1621)
      		at org.apache.catalina.startup.Catalina.parseServerXml(Catalina.java:720)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:819)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      	Caused by: java.lang.ClassNotFoundException: org.apache.catalina.core.JasperListener
      		at java.base/java.net.URLClassLoader.findClass(URLClassLoader.java:445)
      		at java.base/java.lang.ClassLoader.loadClass(ClassLoader.java:592)
      		at java.base/java.lang.ClassLoader.loadClass(ClassLoader.java:525)
      		at org.apache.tomcat.util.digester.ObjectCreateRule.begin(ObjectCreateRule.java:96)
      		at org.apache.catalina.startup.ListenerCreateRule.begin(ListenerCreateRule.java:80)
      		at org.apache.tomcat.util.digester.Digester.startElement(Digester.java:1355)
      		... 21 more
      30-Dec-2026 04:21:22.638 SEVERE [main] org.apache.catalina.startup.Bootstrap.main Cannot start server. Server instance is not configured.
  - name: "no-keystore"
    broken: "The keystore is not mounted."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["/certs/keystore.p12 (No such file or directory)"]
    log: |2+
      30-Dec-2026 04:21:24.966 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version name:   Apache Tomcat/10.1.60 (Debian)
      30-Dec-2026 04:21:24.998 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server built:          Sep 20 2026 11:06:01 UTC
      30-Dec-2026 04:21:24.999 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version number: 10.1.60.0
      30-Dec-2026 04:21:25.001 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Name:               Linux
      30-Dec-2026 04:21:25.001 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Version:            7.3.0-fc-v793
      30-Dec-2026 04:21:25.001 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Architecture:          amd64
      30-Dec-2026 04:21:25.001 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Java Home:             /usr/lib/jvm/java-17-openjdk-amd64
      30-Dec-2026 04:21:25.002 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Version:           17.0.21.1+2-1-deb12u1-Debian
      30-Dec-2026 04:21:25.004 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Vendor:            Debian
      30-Dec-2026 04:21:25.004 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_BASE:         /app
      30-Dec-2026 04:21:25.006 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_HOME:         /usr/share/tomcat10
      30-Dec-2026 04:21:25.065 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.config.file=/app/conf/logging.properties
      30-Dec-2026 04:21:25.066 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager
      30-Dec-2026 04:21:25.066 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:TieredStopAtLevel=1
      30-Dec-2026 04:21:25.066 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.startup.EXIT_ON_INIT_FAILURE=true
      30-Dec-2026 04:21:25.066 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djdk.tls.ephemeralDHKeySize=2048
      30-Dec-2026 04:21:25.067 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.protocol.handler.pkgs=org.apache.catalina.webresources
      30-Dec-2026 04:21:25.071 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dsun.io.useCanonCaches=false
      30-Dec-2026 04:21:25.072 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.security.SecurityListener.UMASK=0027
      30-Dec-2026 04:21:25.072 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang=ALL-UNNAMED
      30-Dec-2026 04:21:25.073 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
      30-Dec-2026 04:21:25.073 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.io=ALL-UNNAMED
      30-Dec-2026 04:21:25.073 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util=ALL-UNNAMED
      30-Dec-2026 04:21:25.073 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
      30-Dec-2026 04:21:25.074 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED
      30-Dec-2026 04:21:25.074 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.base=/app
      30-Dec-2026 04:21:25.077 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.home=/usr/share/tomcat10
      30-Dec-2026 04:21:25.078 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.io.tmpdir=/app/temp
      30-Dec-2026 04:21:26.680 INFO [main] org.apache.coyote.AbstractProtocol.init Initializing ProtocolHandler ["https-jsse-nio-127.0.0.1-8443"]
      30-Dec-2026 04:21:27.773 SEVERE [main] org.apache.catalina.startup.Bootstrap.main Error running command
      	java.lang.Error: org.apache.catalina.LifecycleException: Protocol handler initialization failed
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:837)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:859)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
      		at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
      		at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
      		at java.base/java.lang.reflect.Method.invoke(Method.java:569)
      		at org.apache.catalina.startup.Bootstrap.load(Bootstrap.java:305)
      		at org.apache.catalina.startup.Bootstrap.main(Bootstrap.java:484)
      	Caused by: org.apache.catalina.LifecycleException: Protocol handler initialization failed
      		at org.apache.catalina.connector.Connector.initInternal(Connector.java:1285)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.core.StandardService.initInternal(StandardService.java:543)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.core.StandardServer.initInternal(StandardServer.java:962)
      		at org.apache.catalina.util.LifecycleBase.init(LifecycleBase.java:128)
      		at org.apache.catalina.startup.Catalina.load(Catalina.java:834)
      		... 7 more
      	Caused by: java.lang.IllegalArgumentException: Error creating SSLContext
      		at org.apache.tomcat.util.net.AbstractJsseEndpoint.createSSLContext(AbstractJsseEndpoint.java:121)
      		at org.apache.tomcat.util.net.AbstractJsseEndpoint.initialiseSsl(AbstractJsseEndpoint.java:78)
      		at org.apache.tomcat.util.net.NioEndpoint.bind(NioEndpoint.java:382)
      		at org.apache.tomcat.util.net.AbstractEndpoint.bindWithCleanup(AbstractEndpoint.java:1926)
      		at org.apache.tomcat.util.net.AbstractEndpoint.init(AbstractEndpoint.java:1944)
      		at org.apache.coyote.AbstractProtocol.init(AbstractProtocol.java:958)
      		at org.apache.coyote.http11.AbstractHttp11Protocol.init(AbstractHttp11Protocol.java:95)
      		at org.apache.catalina.connector.Connector.initInternal(Connector.java:1283)
      		... 13 more
      	Caused by: java.io.FileNotFoundException: /certs/keystore.p12 (No such file or directory)
      		at java.base/java.io.FileInputStream.open0(Native Method)
      		at java.base/java.io.FileInputStream.open(FileInputStream.java:216)
      		at java.base/java.io.FileInputStream.<init>(FileInputStream.java:157)
      		at java.base/java.io.FileInputStream.<init>(FileInputStream.java:111)
      		at java.base/sun.net.www.protocol.file.FileURLConnection.connect(FileURLConnection.java:86)
      		at java.base/sun.net.www.protocol.file.FileURLConnection.getInputStream(FileURLConnection.java:195)
      		at org.apache.catalina.startup.CatalinaBaseConfigurationSource.getResource(CatalinaBaseConfigurationSource.java:147)
      		at org.apache.tomcat.util.net.SSLUtilBase.getStore(SSLUtilBase.java:230)
      		at org.apache.tomcat.util.net.SSLHostConfigCertificate.getCertificateKeystore(SSLHostConfigCertificate.java:443)
      		at org.apache.tomcat.util.net.SSLUtilBase.getKeyManagers(SSLUtilBase.java:326)
      		at org.apache.tomcat.util.net.SSLUtilBase.createSSLContext(SSLUtilBase.java:286)
      		at org.apache.tomcat.util.net.AbstractJsseEndpoint.createSSLContext(AbstractJsseEndpoint.java:119)
      		... 20 more
  - name: "removed-option"
    broken: "The JVM is given a collector that it does not have."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["Unrecognized VM option 'UseConcMarkSweepGC'"]
    log: |2+
      Unrecognized VM option 'UseConcMarkSweepGC'
      Error: Could not create the Java Virtual Machine.
      Error: A fatal exception has occurred. Program will exit.
  - name: "small-metaspace"
    broken: "The metaspace limit is too small."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 3
    cause: "RuntimeHeapExhausted"
    decisive: ["OutOfMemoryError: Metaspace"]
    log: |2+
      30-Dec-2026 04:21:26.028 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version name:   Apache Tomcat/10.1.60 (Debian)
      30-Dec-2026 04:21:26.048 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server built:          Sep 20 2026 11:06:01 UTC
      30-Dec-2026 04:21:26.050 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Server version number: 10.1.60.0
      30-Dec-2026 04:21:26.053 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Name:               Linux
      30-Dec-2026 04:21:26.053 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log OS Version:            7.3.0-fc-v793
      30-Dec-2026 04:21:26.053 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Architecture:          amd64
      30-Dec-2026 04:21:26.054 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Java Home:             /usr/lib/jvm/java-17-openjdk-amd64
      30-Dec-2026 04:21:26.054 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Version:           17.0.21.1+2-1-deb12u1-Debian
      30-Dec-2026 04:21:26.054 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log JVM Vendor:            Debian
      30-Dec-2026 04:21:26.054 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_BASE:         /app
      30-Dec-2026 04:21:26.054 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_HOME:         /usr/share/tomcat10
      Terminating due to java.lang.OutOfMemoryError: Metaspace
  - name: "no-address-space"
    broken: "The process may not map as much memory as its heap needs."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 1
    cause: "OutOfMemory"
    decisive: ["Could not reserve enough space"]
    log: |2+
      Error occurred during initialization of VM
      Could not reserve enough space for 4194304KB object heap
  - name: "healthy"
    broken: "Nothing: a client sends malformed requests, and then it is killed."
    command: ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      30-Dec-2026 04:21:27.129 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_BASE:         /app
      30-Dec-2026 04:21:27.129 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log CATALINA_HOME:         /usr/share/tomcat10
      30-Dec-2026 04:21:27.163 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.config.file=/app/conf/logging.properties
      30-Dec-2026 04:21:27.164 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager
      30-Dec-2026 04:21:27.164 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:TieredStopAtLevel=1
      30-Dec-2026 04:21:27.165 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.startup.EXIT_ON_INIT_FAILURE=true
      30-Dec-2026 04:21:27.165 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djdk.tls.ephemeralDHKeySize=2048
      30-Dec-2026 04:21:27.168 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.protocol.handler.pkgs=org.apache.catalina.webresources
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dsun.io.useCanonCaches=false
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dorg.apache.catalina.security.SecurityListener.UMASK=0027
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.io=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: --add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED
      30-Dec-2026 04:21:27.169 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:+HeapDumpOnOutOfMemoryError
      30-Dec-2026 04:21:27.171 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:+ExitOnOutOfMemoryError
      30-Dec-2026 04:21:27.171 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -XX:ErrorFile=/data/fatal_error.log
      30-Dec-2026 04:21:27.171 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.base=/app
      30-Dec-2026 04:21:27.171 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Dcatalina.home=/usr/share/tomcat10
      30-Dec-2026 04:21:27.171 INFO [main] org.apache.catalina.startup.VersionLoggerListener.log Command line argument: -Djava.io.tmpdir=/app/temp
      30-Dec-2026 04:21:28.216 INFO [main] org.apache.coyote.AbstractProtocol.init Initializing ProtocolHandler ["http-nio-127.0.0.1-8080"]
      30-Dec-2026 04:21:28.274 INFO [main] org.apache.catalina.startup.Catalina.load Server initialization in [1614] milliseconds
      30-Dec-2026 04:21:28.298 INFO [main] org.apache.catalina.core.StandardService.startInternal Starting service [Catalina]
      30-Dec-2026 04:21:28.298 INFO [main] org.apache.catalina.core.StandardEngine.startInternal Starting Servlet engine: [Apache Tomcat/10.1.60 (Debian)]
      30-Dec-2026 04:21:28.338 INFO [main] org.apache.catalina.startup.HostConfig.deployDirectory Deploying web application directory [/app/webapps/ROOT]
      30-Dec-2026 04:21:30.968 INFO [main] org.apache.jasper.servlet.TldScanner.scanJars At least one JAR was scanned for TLDs yet contained no TLDs. Enable debug logging for this logger for a complete list of JARs that were scanned but no TLDs were found in them. Skipping unneeded JARs during scanning can improve startup time and JSP compilation time.
      30-Dec-2026 04:21:31.084 INFO [main] org.apache.catalina.startup.HostConfig.deployDirectory Deployment of web application directory [/app/webapps/ROOT] has finished in [2,745] ms
      30-Dec-2026 04:21:31.099 INFO [main] org.apache.coyote.AbstractProtocol.start Starting ProtocolHandler ["http-nio-127.0.0.1-8080"]
      30-Dec-2026 04:21:31.182 INFO [main] org.apache.catalina.startup.Catalina.start Server startup in [2907] milliseconds
      30-Dec-2026 04:21:31.316 INFO [http-nio-127.0.0.1-8080-exec-2] org.apache.coyote.http11.Http11Processor.service Error parsing HTTP request header
       Note: further occurrences of HTTP request parsing errors will be logged at DEBUG level.
      	java.lang.IllegalArgumentException: Invalid character found in the request target [/?q={a|b} ]. The valid characters are defined in RFC 7230 and RFC 3986
      		at org.apache.coyote.http11.Http11InputBuffer.parseRequestLine(Http11InputBuffer.java:485)
      		at org.apache.coyote.http11.Http11Processor.service(Http11Processor.java:281)
      		at org.apache.coyote.AbstractProcessorLight.process(AbstractProcessorLight.java:71)
      		at org.apache.coyote.AbstractProtocol$ConnectionHandler.process(AbstractProtocol.java:1307)
      		at org.apache.tomcat.util.net.NioEndpoint$SocketProcessor.doRun(NioEndpoint.java:2197)
      		at org.apache.tomcat.util.net.SocketProcessorBase.run(SocketProcessorBase.java:74)
      		at org.apache.tomcat.util.threads.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:976)
      		at org.apache.tomcat.util.threads.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:494)
      		at org.apache.tomcat.util.threads.TaskThread$WrappingRunnable.run(TaskThread.java:80)
      		at java.base/java.lang.Thread.run(Thread.java:840)
