<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>w3cs-host</artifactId>
  <name>W3CS game host</name>
  <description>Runs a Windows game under Wine, with the proxy DLLs, a display and a sound sink.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-proxy</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-server</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
