@echo off
rem Called by the launchers. Sets JAVA and its major VERSION, or fails.
set "JAVA="
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA for %%j in (java.exe) do set "JAVA=%%~$PATH:j"
if not exist "%JAVA%" goto no_java
set "VERSION="
for /f "tokens=2 delims=.- " %%v in ('call "%JAVA%" --version 2^>nul') do if not defined VERSION set "VERSION=%%v"
if not defined VERSION goto no_java
if %VERSION% geq 17 exit /b 0

:no_java
echo espalier: no Java 17 or later found. Install a JDK, and put it on PATH or in JAVA_HOME. 1>&2
exit /b 1
