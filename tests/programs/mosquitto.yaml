# Written by hack/record.
program: "mosquitto"
version: "2.0.11"
language: "C"
batch: 2
recordings:
  - name: "corrupt-store"
    broken: "The persistence file is overwritten."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Unable to restore persistent database"]
    log: |2+
      1798604705: Error: Unable to restore persistent database. Unrecognised file format.
      1798604705: Error: Couldn't open database.
  - name: "bad-boolean"
    broken: "A boolean is written as yes."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 3
    cause: "InvalidConfig"
    decisive: ["Invalid allow_anonymous value (yes)"]
    log: |2+
      1798604705: Error: Invalid allow_anonymous value (yes).
      1798604705: Error found at /app/mosquitto.conf:4.
  - name: "unreadable-key"
    broken: "Only root may read its key."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      1798604707: mosquitto version 2.0.11 starting
      1798604707: Config loaded from /app/mosquitto.conf.
      1798604707: Opening ipv4 listen socket on port 1883.
      1798604707: Error: Unable to load server key file "/certs/tls.key". Check keyfile.
      1798604707: OpenSSL Error[0]: error:8000000D:system library::Permission denied
      1798604707: OpenSSL Error[1]: error:10080002:BIO routines::system lib
      1798604707: OpenSSL Error[2]: error:0A080002:SSL routines::system lib
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      1798604707: mosquitto version 2.0.11 starting
      1798604707: Config loaded from /app/mosquitto.conf.
      1798604707: Opening ipv4 listen socket on port 1883.
      1798604707: Error: Address already in use
  - name: "no-plugin"
    broken: "An authentication plugin is not in the image."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 13
    cause: "MissingModule"
    decisive: ["cannot open shared object file"]
    log: |2+
      1798604706: mosquitto version 2.0.11 starting
      1798604706: Config loaded from /app/mosquitto.conf.
      1798604706: Loading plugin: /usr/lib/go-auth.so
      1798604706: Error: Unable to load auth plugin "/usr/lib/go-auth.so".
      1798604706: Load error: /usr/lib/go-auth.so: cannot open shared object file: No such file or directory
  - name: "healthy"
    broken: "Nothing: clients are refused or speak the wrong protocol, and then it is killed."
    command: ["mosquitto", "-c", "/app/mosquitto.conf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      1798604706: mosquitto version 2.0.11 starting
      1798604706: Config loaded from /app/mosquitto.conf.
      1798604706: Opening ipv4 listen socket on port 1883.
      1798604706: mosquitto version 2.0.11 running
      1798604706: New connection from 127.0.0.1:41666 on port 1883.
      1798604706: Client <unknown> disconnected due to protocol error.
      1798604706: New connection from 127.0.0.1:41682 on port 1883.
      1798604706: Client <unknown> disconnected, not authorised.
      1798604706: New connection from 127.0.0.1:41692 on port 1883.
      1798604706: Client <unknown> closed its connection.
      1798604706: New connection from 127.0.0.1:41706 on port 1883.
      1798604706: Client <unknown> disconnected due to protocol error.
      1798604706: New connection from 127.0.0.1:41720 on port 1883.
      1798604706: New connection from 127.0.0.1:41736 on port 1883.
      1798604706: Client <unknown> disconnected, not authorised.
      1798604706: Client <unknown> closed its connection.
      1798604706: New connection from 127.0.0.1:41742 on port 1883.
      1798604706: Client <unknown> disconnected due to protocol error.
      1798604706: New connection from 127.0.0.1:41748 on port 1883.
      1798604706: New connection from 127.0.0.1:41754 on port 1883.
      1798604706: Client <unknown> disconnected, not authorised.
      1798604706: Client <unknown> closed its connection.
