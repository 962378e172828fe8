@echo off
rem Starts the command line on the Java that JAVA_HOME or else PATH names.
setlocal
set "W3CS_JAVA=java.exe"
if defined JAVA_HOME set "W3CS_JAVA=%JAVA_HOME%\bin\java.exe"
rem Java 25 is the first to take this option as it is. An older one would only speak of class file versions.
"%W3CS_JAVA%" -XX:+UseCompactObjectHeaders -version >nul 2>&1
if errorlevel 1 (
    echo w3cs: Java 25 or newer is needed and none was found; install it, or point JAVA_HOME at it 1>&2
    exit /b 1
)
set "W3CS_OPTIONS=--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData"
"%W3CS_JAVA%" %W3CS_OPTIONS% -cp "%~dp0..\lib\beyond-linux\*;%~dp0..\w3cs-cli.jar" io.github.w3cs.cli.Main %*
exit /b %errorlevel%
