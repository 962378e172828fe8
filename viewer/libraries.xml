<!-- Fetches the page's libraries, which only npm has. Without npm all else still builds, and the page says what it lacks. -->
<project default="libraries" xmlns:if="ant:if" xmlns:unless="ant:unless">
  <property environment="env"/>
  <property name="modules" value="target/npm/node_modules"/>
  <available property="has.npm" file="npm" filepath="${env.PATH}"/>
  <uptodate property="fetched" srcfile="package.json" targetfile="${into}/sha256.js"/>

  <target name="libraries" unless="fetched">
    <echo level="warning" unless:set="has.npm">npm was not found, so the viewer's page will not run.</echo>
    <sequential if:set="has.npm">
      <copy file="package.json" todir="target/npm"/>
      <exec executable="npm" dir="target/npm" failonerror="true">
        <arg line="install --engine-strict --ignore-scripts --no-package-lock --no-audit --no-fund --prefer-offline"/>
      </exec>
      <copy todir="${into}">
        <fileset dir="${modules}/@bokuweb/zstd-wasm/dist/web" includes="zstd.js,zstd.wasm"/>
      </copy>
      <copy file="${modules}/opus-decoder/dist/opus-decoder.min.js" tofile="${into}/opus.js"/>
      <copy file="${modules}/hash-wasm/LICENSE" tofile="${into}/sha256.LICENSE"/>
      <copy file="${modules}/hash-wasm/dist/sha256.umd.min.js" tofile="${into}/sha256.js" overwrite="true"/>
    </sequential>
  </target>
</project>
