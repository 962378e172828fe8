<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>w3cs-render-software</artifactId>
  <name>W3CS software renderer</name>
  <description>A headless, multi-threaded SIMD renderer in pure Java.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-compiler</artifactId>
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
      <artifactId>w3cs-tck</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-codec-fast</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
