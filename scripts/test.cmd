@echo off
rem As scripts/test, on Windows.
setlocal
set "scripts=%~dp0"
call "%scripts%bootstrap\find_python.cmd" || exit /b 1
"%found%" -ESs "%scripts%start.py" test %*
exit /b %errorlevel%
