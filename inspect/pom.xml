<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>w3cs-inspect</artifactId>
  <name>W3CS frame inspector</name>
  <description>Finds which draw made a pixel, with what state and at what cost, on any renderer.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.grack</groupId>
      <artifactId>nanojson</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-codec-fast</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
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
  </dependencies>
</project>
