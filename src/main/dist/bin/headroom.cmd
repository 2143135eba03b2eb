@echo off
rem Starts Headroom with the Java of JAVA_HOME, or else of the PATH. JAVA_OPTS adds options, such as -Xmx4g.
setlocal DisableDelayedExpansion

set "HEADROOM_JAVA=java.exe"
if defined JAVA_HOME set "HEADROOM_JAVA=%JAVA_HOME:"=%\bin\java.exe"
set "HEADROOM_JAR=%~dp0..\lib\headroom.jar"

"%HEADROOM_JAVA%" --dry-run -jar "%HEADROOM_JAR%" 1>&2
if errorlevel 1 (
  echo error: Headroom needs Java 17 or later; install it, or set JAVA_HOME to its folder 1>&2
  exit /b 1
)

rem The last line, so that its exit code is this script's.
"%HEADROOM_JAVA%" "-Dheadroom.launcher=%~0" %JAVA_OPTS% -jar "%HEADROOM_JAR%" %*
