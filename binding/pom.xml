<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>w3cs-binding</artifactId>
  <name>W3CS call binding</name>
  <description>Replays named Direct3D calls on the devices, for the importer and the proxy.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-device</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
