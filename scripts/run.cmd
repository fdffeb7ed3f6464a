@echo off
rem As scripts/run, on Windows.
setlocal
set "scripts=%~dp0"
call "%scripts%bootstrap\find_python.cmd" || exit /b 1
"%found%" -ESs "%scripts%start.py" run %*
exit /b %errorlevel%
