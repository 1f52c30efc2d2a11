@echo off
rem Runs the espalier command from a checkout, building it first if the sources have changed.
setlocal
set "ESPALIER_ROOT=%~dp0"
set "BUILDS=%~dp0target\launcher"

set "JAVA="
if defined JAVA_HOME (set "JAVA=%JAVA_HOME%\bin\java.exe") else for %%j in (java.exe) do set "JAVA=%%~$PATH:j"
if not exist "%JAVA%" goto no_java
set "VERSION=0"
for /f "tokens=2 delims=. " %%v in ('call "%JAVA%" --version 2^>nul ^| findstr /r /c:"^[a-z]* [0-9]"') do set "VERSION=%%v"
if %VERSION% lss 17 goto no_java

rem A build is named by the names, sizes and times of its sources.
set "KEY="
for /f %%k in ('powershell -NoProfile -Command "Set-Location -LiteralPath $env:ESPALIER_ROOT; $files = @(Get-Item pom.xml, */pom.xml) + @(Get-Item .mvn, */src/main | ForEach-Object { Get-ChildItem -LiteralPath $_.FullName -Recurse -File }); $text = -join ($files | ForEach-Object { $_.FullName + $_.Length + $_.LastWriteTimeUtc.Ticks }); (Get-FileHash -InputStream ([IO.MemoryStream]::new([Text.Encoding]::UTF8.GetBytes($text)))).Hash.Substring(0, 12)"') do set "KEY=%%k"
if not defined KEY goto no_key
set "APP=%BUILDS%\app-%KEY%"
if not exist "%APP%\" call :build 1>&2
if not exist "%APP%\" goto no_build

set "FLAGS="
if %VERSION% geq 24 set "FLAGS=--enable-native-access=javafx.graphics,ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
"%JAVA%" %FLAGS% --module-path "%APP%\javafx" --add-modules javafx.controls -Dfile.encoding=UTF-8 ^
  "-Despalier.javafx=%APP%\javafx" "-Despalier.launcher=%~dp0espalier.cmd" "-Despalier.samples.classpath=%APP%\samples\sample-worlds.jar;%APP%\lib\*" ^
  -cp "%APP%\editor-app.jar;%APP%\lib\*" dev.espalier.editor.cli.Main %*
exit /b %ERRORLEVEL%

rem Builds a copy of the sources, so that this and any other build never touch each other's files.
:build
echo espalier: building (the first time also downloads Maven and the libraries)
for /f %%g in ('powershell -NoProfile -Command "[IO.Path]::GetRandomFileName()"') do set "WORK=%BUILDS%\work-%%g"
robocopy "%ESPALIER_ROOT%." "%WORK%" /e /xd target .git >nul
pushd "%WORK%" || exit /b 1
cmd /c .\mvnw.cmd -q -B -Dquick -Dmaven.test.skip=true package
set "RESULT=%ERRORLEVEL%"
popd
if %RESULT% equ 0 if not exist "%APP%\" move "%WORK%\editor-app\target\app" "%APP%" >nul
rmdir /s /q "%WORK%"
rem A few older builds stay, for the editors that may still be running from them.
for /f "skip=5 delims=" %%o in ('dir /b /ad /o-d "%BUILDS%\app-*" 2^>nul') do rmdir /s /q "%BUILDS%\%%o" 2>nul
exit /b 0

:no_java
echo espalier: no Java 17 or later found. Install a JDK, and put it on PATH or in JAVA_HOME. 1>&2
exit /b 1

:no_key
echo espalier: PowerShell is needed to tell whether the build is up to date. 1>&2
exit /b 1

:no_build
echo espalier: the build failed; see above. 1>&2
exit /b 1
