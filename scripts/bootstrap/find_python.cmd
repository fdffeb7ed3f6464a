@echo off
rem Sets found to a Python, or fails. Called by scripts that set scripts.
rem It has to be x64, on Arm too, where some packages have no wheels. That of .venv could not replace .venv.
set "found="
set /p wanted=<"%scripts%..\.python-version"
set "check=import sys; sys.exit(not (sys.version.startswith('%wanted%.') and 'AMD64' in sys.version))"
if not "%PYTHON%"=="" (
    call :try "%PYTHON%"
    goto done
)
call :try python.exe
call :try py.exe
if defined found goto done

set "home=%LOCALAPPDATA%\mahalanobis-lab"
set "uv=uv.exe"
"%uv%" --version >nul 2>nul || set "uv=%home%\uv.exe"
"%uv%" --version >nul 2>nul || call :get_uv
call :ask_uv
if defined found goto done
echo set-up: No Python %wanted% was found, so uv fetches one. 1>&2
"%uv%" python install --no-bin cpython-%wanted%-windows-x86_64-none 1>&2
call :ask_uv

:done
if defined found exit /b 0
echo set-up: Python %wanted%, for x64, is needed. Install it, or give its path in the variable PYTHON. 1>&2
exit /b 1

:try
if defined found exit /b 0
"%~1" -ISc "%check%" <nul >nul 2>nul && set "found=%~1"
exit /b 0

:ask_uv
rem Its folder is looked through here, since cmd would garble a Chinese path that uv printed.
set "UV_PYTHON_INSTALL_DIR=%home%\python"
if not exist "%home%\python" exit /b 0
pushd "%home%\python"
for /d %%v in (cpython-*) do call :try "%home%\python\%%v\python.exe"
popd
exit /b 0

:get_uv
if not defined UV_INSTALLER_GITHUB_BASE_URL set "UV_INSTALLER_GITHUB_BASE_URL=https://github.com"
set /p version=<"%scripts%bootstrap\uv-version.txt"
echo set-up: Fetching uv, which installs Python. 1>&2
if not exist "%home%" mkdir "%home%"
pushd "%home%"
curl.exe -fL# -o uv.zip "%UV_INSTALLER_GITHUB_BASE_URL%/astral-sh/uv/releases/download/%version%/uv-x86_64-pc-windows-msvc.zip" && tar.exe -xf uv.zip
popd
exit /b 0
