@echo off
rem Runs the espalier command from a checkout, building it first if the sources have changed.
setlocal
set "ESPALIER_ROOT=%~dp0"
set "BUILDS=%~dp0target\launcher"

call "%~dp0editor-app\src\main\app\lib\find-java.cmd"
if errorlevel 1 exit /b 1

rem A build is named by the names, sizes and times of its sources.
set "KEY="
for /f %%k in ('powershell -NoProfile -Command "Set-Location -LiteralPath $env:ESPALIER_ROOT; $files = @(Get-Item pom.xml, */pom.xml) + @(Get-Item .mvn, */src/main | ForEach-Object { Get-ChildItem -LiteralPath $_.FullName -Recurse -File }); $text = -join ($files | ForEach-Object { $_.FullName + $_.Length + $_.LastWriteTimeUtc.Ticks }); (Get-FileHash -InputStream ([IO.MemoryStream]::new([Text.Encoding]::UTF8.GetBytes($text)))).Hash.Substring(0, 12)"') do set "KEY=%%k"
if not defined KEY goto no_key
set "APP=%BUILDS%\app-%KEY%"
if not exist "%APP%\" call :build 1>&2
if not exist "%APP%\" goto no_build

set "ESPALIER_LAUNCHER=%ESPALIER_ROOT%espalier.cmd"
rem Through a variable, "call" expands the arguments once and not twice.
set ARGUMENTS=%*
call "%APP%\bin\espalier.cmd" %%ARGUMENTS%%
exit /b %ERRORLEVEL%

rem Builds a copy of the sources, so that this and any other build never touch each other's files.
:build
echo espalier: building (the first time also downloads Maven and the libraries)
for /f %%g in ('powershell -NoProfile -Command "[IO.Path]::GetRandomFileName()"') do set "WORK=%BUILDS%\work-%%g"
robocopy "%ESPALIER_ROOT%." "%WORK%" /e /xd target .git >nul
pushd "%WORK%" || exit /b 1
cmd /c .\mvnw.cmd -q -B -Dquick -Dmaven.test.skip=true -Dassembly.skipAssembly package
set "RESULT=%ERRORLEVEL%"
popd
if %RESULT% equ 0 if not exist "%APP%\" move "%WORK%\editor-app\target\app" "%APP%" >nul
rmdir /s /q "%WORK%"
rem A few older builds stay, for the editors that may still be running from them.
for /f "skip=5 delims=" %%o in ('dir /b /ad /o-d "%BUILDS%\app-*" 2^>nul') do rmdir /s /q "%BUILDS%\%%o" 2>nul
exit /b 0

:no_key
echo espalier: PowerShell is needed to tell whether the build is up to date. 1>&2
exit /b 1

:no_build
echo espalier: the build failed; see above. 1>&2
exit /b 1
