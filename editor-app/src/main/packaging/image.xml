<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by the profile "image", once target/app is laid out. -->
<project default="image">
  <property name="app" location="${project.build.directory}/app"/>
  <property name="out" location="${project.build.directory}/image"/>

  <!-- Where jpackage puts the jars, and what else it needs on each system. It refuses a version 0 on a Mac. -->
  <condition property="jars" value="${out}/espalier.app/Contents/app"><os family="mac"/></condition>
  <condition property="jars" value="${out}/espalier/app"><os family="windows"/></condition>
  <property name="jars" value="${out}/espalier/lib/app"/>
  <condition property="own" value=""><os family="mac"/></condition>
  <condition property="own" value="--app-version ${project.version} --win-console"><os family="windows"/></condition>
  <property name="own" value="--app-version ${project.version}"/>

  <condition property="quiet"
             value="--java-options --enable-native-access=javafx.graphics,ALL-UNNAMED --java-options --sun-misc-unsafe-memory-access=allow"
             else="">
    <javaversion atleast="24"/>
  </condition>

  <!-- All of Java SE, since "schema" loads a game's classes with this Java. -->
  <property name="modules"
            value="java.se,javafx.controls,jdk.attach,jdk.charsets,jdk.httpserver,jdk.management,jdk.unsupported,jdk.zipfs"/>

  <target name="image">
    <!-- This machine's JavaFX: those jars on Maven's class path that are named for a system. -->
    <pathconvert property="javafx">
      <restrict>
        <path refid="maven.runtime.classpath"/>
        <name regex="javafx-[a-z]+-[0-9.]+-[a-z0-9-]+\.jar$"/>
      </restrict>
    </pathconvert>
    <delete dir="${out}"/>
    <!-- Unlike jpackage's own call of jlink, this keeps bin/java, which runs the samples. -->
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="--strip-java-debug-attributes --no-header-files --no-man-pages --add-modules ${modules}"/>
      <arg value="--module-path"/>
      <arg value="${javafx}"/>
      <arg value="--output"/>
      <arg value="${out}/runtime"/>
    </exec>
    <exec executable="${java.home}/bin/jpackage" failonerror="true">
      <arg line="--type app-image --name espalier ${own} ${quiet}"/>
      <arg line="--main-jar editor-app.jar --main-class dev.espalier.editor.cli.Main"/>
      <arg line="--java-options -Dfile.encoding=UTF-8"/>
      <arg value="--java-options"/>
      <arg value="-Despalier.samples.classpath=$APPDIR/samples/sample-worlds.jar${path.separator}$APPDIR/*"/>
      <arg value="--input"/>
      <arg value="${app}/lib"/>
      <arg value="--runtime-image"/>
      <arg value="${out}/runtime"/>
      <arg value="--dest"/>
      <arg value="${out}"/>
    </exec>
    <delete dir="${out}/runtime"/>
    <delete><fileset dir="${jars}" includes="find-java.*"/></delete>
    <!-- Added last, since jpackage puts every jar that it is given on the editor's class path. -->
    <copy todir="${jars}"><fileset dir="${app}" includes="samples/**"/></copy>
    <copy todir="${jars}/..">
      <fileset dir="${app}" includes="espalier-agent.jar licenses/**"/>
      <fileset dir="${basedir}/.." includes="LICENSE README.md docs/** example/*.* example/src/**"/>
    </copy>
  </target>
</project>
