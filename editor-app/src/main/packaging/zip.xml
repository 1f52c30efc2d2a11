<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>zip</id>
  <formats>
    <format>zip</format>
  </formats>
  <!-- Every mode is given, so that a zip that is built on Windows works elsewhere. -->
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/app</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>bin/espalier</exclude>
        <!-- These three are empty; the code is in the jars that are named for a system. -->
        <exclude>%regex[javafx.javafx-[a-z]+\.jar]</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>example/*.*</include>
        <include>example/src/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>src/main/app/bin/espalier</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
</assembly>
