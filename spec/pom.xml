<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.w3cs</groupId>
    <artifactId>w3cs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>w3cs-spec</artifactId>
  <name>W3CS specification</name>
  <description>The numbered rules, the Kaitai Struct layouts, and the parsers generated from them.</description>

  <properties>
    <kaitai.sources>${project.basedir}/src/main/kaitai</kaitai.sources>
    <!-- The web site sets this, to have the parsers drawn too. -->
    <diagrams.phase>none</diagrams.phase>
    <kaitai.output>${project.build.directory}/generated-sources/kaitai</kaitai.output>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kaitai</groupId>
      <artifactId>kaitai-struct-runtime</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <includes>
          <include>version-*.md</include>
        </includes>
        <targetPath>io/github/w3cs/spec</targetPath>
      </resource>
      <resource>
        <directory>${kaitai.sources}</directory>
        <targetPath>io/github/w3cs/spec</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs>
            <!-- Generated parsers cast freely and read in their constructors. -->
            <arg>-Xlint:all,-exports,-cast,-this-escape,-processing,-requires-automatic,-requires-transitive-automatic,-classfile</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>generate-parsers</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <arguments>
                <argument>--target=java</argument>
                <argument>--java-package=io.github.w3cs.spec.parser</argument>
                <argument>--outdir=${kaitai.output}</argument>
                <!-- The roots; they import the other files. -->
                <argument>${kaitai.sources}/w3cs_file.ksy</argument>
                <argument>${kaitai.sources}/w3cs_compressed.ksy</argument>
                <argument>${kaitai.sources}/w3cs_message.ksy</argument>
                <argument>${kaitai.sources}/w3cs_unit.ksy</argument>
              </arguments>
              <sourceRoot>${kaitai.output}</sourceRoot>
            </configuration>
          </execution>
          <execution>
            <id>draw-diagrams</id>
            <phase>${diagrams.phase}</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <arguments>
                <argument>--target=graphviz</argument>
                <argument>--outdir=${project.build.directory}/diagrams</argument>
                <argument>${kaitai.sources}/w3cs_file.ksy</argument>
                <argument>${kaitai.sources}/w3cs_compressed.ksy</argument>
                <argument>${kaitai.sources}/w3cs_message.ksy</argument>
                <argument>${kaitai.sources}/w3cs_unit.ksy</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
        <configuration>
          <mainClass>io.kaitai.struct.JavaMain</mainClass>
          <blockSystemExit>true</blockSystemExit>
          <includePluginDependencies>true</includePluginDependencies>
          <includeProjectDependencies>false</includeProjectDependencies>
          <cleanupDaemonThreads>false</cleanupDaemonThreads>
        </configuration>
        <dependencies>
          <!-- GPL-3.0, and used at build time only. -->
          <dependency>
            <groupId>io.kaitai</groupId>
            <artifactId>kaitai-struct-compiler_2.13</artifactId>
            <version>${kaitai.version}</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
