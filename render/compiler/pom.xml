<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>w3cs-render-compiler</artifactId>
  <name>W3CS shader compiler</name>
  <description>Compiles Direct3D state and shaders to one IR, and frames to passes, for those who write a renderer.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.w3cs</groupId>
      <artifactId>w3cs-render-spi</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
