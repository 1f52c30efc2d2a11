@echo off
rem Runs the espalier command from the folder above this one.
setlocal
for %%d in ("%~dp0..") do set "APP=%%~fd"
call "%APP%\lib\find-java.cmd"
if errorlevel 1 exit /b 1

rem A checkout's launcher names itself, since it outlives any one build.
set "LAUNCHER=%APP%\bin\espalier.cmd"
if defined ESPALIER_LAUNCHER set "LAUNCHER=%ESPALIER_LAUNCHER%"
set "ESPALIER_LAUNCHER="

set "FLAGS="
if %VERSION% geq 24 set "FLAGS=--enable-native-access=ALL-UNNAMED"
set WINDOWS=-Despalier.javafx.missing=win
if not exist "%APP%\javafx\javafx-base-win.jar" goto run
set "JAVAFX=%APP%\javafx\javafx-base-win.jar;%APP%\javafx\javafx-graphics-win.jar;%APP%\javafx\javafx-controls-win.jar"
set WINDOWS="-Despalier.javafx=%JAVAFX%" --module-path "%JAVAFX%" --add-modules javafx.controls
if %VERSION% geq 24 set "FLAGS=%FLAGS%,javafx.graphics --sun-misc-unsafe-memory-access=allow"

:run
"%JAVA%" %FLAGS% %WINDOWS% -Dfile.encoding=UTF-8 "-Despalier.launcher=%LAUNCHER%" "-Despalier.samples.classpath=%APP%\samples\sample-worlds.jar;%APP%\lib\*" -cp "%APP%\lib\*" dev.espalier.editor.cli.Main %*
exit /b %ERRORLEVEL%
