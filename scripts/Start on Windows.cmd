@echo off
rem Double-click this to set Mahalanobis Lab up and open its window, or drop a file on it.
setlocal
set "scripts=%~dp0"
call "%scripts%bootstrap\find_python.cmd" || goto failed
"%found%" -ESs "%scripts%start.py" launch %* || goto failed
exit /b 0
:failed
pause
exit /b 1
