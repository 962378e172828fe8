<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>w3cs-server</artifactId>
  <name>W3CS server</name>
  <description>Serves a stream of frames to browsers over WebRTC and WebSocket, and takes their input.</description>

  <properties>
    <webrtc.version>0.16.0</webrtc.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-stream</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-fixtures</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-software</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-codec-fast</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-spi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.grack</groupId>
      <artifactId>nanojson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-jetty-server</artifactId>
      <version>12.1.15</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Its POM adds the native library of the platform that builds. -->
    <dependency>
      <groupId>dev.onvoid.webrtc</groupId>
      <artifactId>webrtc-java</artifactId>
      <version>${webrtc.version}</version>
    </dependency>
  </dependencies>
</project>
