<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>w3cs-render-gpu</artifactId>
  <name>W3CS GPU executor core</name>
  <description>What the GL and WebGPU executors share: frame planning, caches and shader printing.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
