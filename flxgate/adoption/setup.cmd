@echo off
rem Double-click this to set flxgate up in this clone. It needs no administrator, and is safe to repeat.
rem Written by `flxgate init --setup-script`, for flxgate @VERSION@.
setlocal EnableExtensions DisableDelayedExpansion
rem Windows would otherwise prefer a program in the repository to the one on the PATH.
set "NoDefaultCurrentDirectoryInExePath=1"
rem A user's pip may be set to install with --user, which it refuses to do in a private copy of Python.
set "PIP_USER=0"
set "SOURCE=@SOURCE@"
set "EXTRAS=@EXTRAS@"
set "FOLDER=%LOCALAPPDATA%\flxgate\@FOLDER@"
set "OWN=%FOLDER%\Scripts\python.exe"
set "UNREALS=Engine\Binaries\ThirdParty\Python3\Win64\python.exe"
set "PROBLEM=This script's folder could not be opened."
pushd "%~dp0" || goto failed

echo Looking for git...
git.exe --version >nul 2>&1 && goto has_git
set "GIT="
for %%D in ("%ProgramFiles%\Git" "%LOCALAPPDATA%\Programs\Git" "%ProgramFiles%\SmartGit\git" "%LOCALAPPDATA%\Atlassian\SourceTree\git_local") do (set "PLACE=%%~D" & call :try_git)
for /f "delims=" %%D in ('dir /b /ad "%LOCALAPPDATA%\GitHubDesktop\app-*" 2^>nul') do (set "PLACE=%LOCALAPPDATA%\GitHubDesktop\%%D\resources\app\git" & call :try_git)
for /f "delims=" %%D in ('dir /b /ad "%LOCALAPPDATA%\Fork\gitInstance\*" 2^>nul') do (set "PLACE=%LOCALAPPDATA%\Fork\gitInstance\%%D" & call :try_git)
for /f "delims=" %%D in ('dir /b /ad "%LOCALAPPDATA%\gitkraken\app-*" 2^>nul') do (set "PLACE=%LOCALAPPDATA%\gitkraken\%%D\resources\app.asar.unpacked\git" & call :try_git)
set "PROBLEM=Git was not found. Install Git for Windows or GitHub Desktop, then run this again."
if not defined GIT goto failed
set "PATH=%GIT%;%PATH%"
:has_git
set "PROBLEM=Git cannot use this folder. Run the script in a clone of the repository, not in a downloaded copy."
git.exe rev-parse --git-dir >nul || goto failed

echo Looking for Python...
"%OWN%" -I -c "import pip" >nul 2>&1 && goto has_python
set "PROBLEM=The folder for flxgate could not be made in your local application data."
if not exist "%FOLDER%" mkdir "%FOLDER%"
if not exist "%FOLDER%" goto failed
set "READY="
for %%P in (py.exe python.exe python3.exe) do (set "PYTHON=%%P" & call :try_python)
for /f "delims=" %%D in ('dir /b /ad "%LOCALAPPDATA%\Programs\Python\Python3*" 2^>nul') do (set "PYTHON=%LOCALAPPDATA%\Programs\Python\%%D\python.exe" & call :try_python)
for /f "delims=" %%D in ('dir /b /ad "%ProgramFiles%\Epic Games\UE_*" 2^>nul') do (set "PYTHON=%ProgramFiles%\Epic Games\%%D\%UNREALS%" & call :try_python)
rem Epic's launcher lists the engines on other drives, and the registry has those that were built from source.
set "ENGINES=%ProgramData%\Epic\UnrealEngineLauncher\LauncherInstalled.dat"
if exist "%ENGINES%" for /f "usebackq tokens=1,*" %%A in ("%ENGINES%") do if %%A=="InstallLocation": for %%D in (%%B) do (set "PYTHON=%%~D\%UNREALS%" & call :try_python)
for /f "tokens=2,*" %%A in ('reg.exe query "HKCU\Software\Epic Games\Unreal Engine\Builds" 2^>nul') do if "%%A"=="REG_SZ" (set "PYTHON=%%B\%UNREALS%" & call :try_python)
set "PROBLEM=No Python 3.11 or later was found. Install Python, or Unreal 5.4 or later, then run this again."
if not defined READY goto failed
:has_python

echo Installing flxgate. This can take a few minutes...
"%OWN%" -I -m pip install --quiet --disable-pip-version-check --upgrade "%SOURCE%" && goto installed
set "PROBLEM=flxgate could not be installed. Check your connection, then run this again."
"%OWN%" -I -m flxgate --version >nul 2>&1 || goto failed
echo flxgate could not be updated, so the copy that was installed earlier is used.
:installed
if not defined EXTRAS goto set_up
"%OWN%" -I -m pip install --quiet --disable-pip-version-check %EXTRAS% && goto set_up
set "PROBLEM=The libraries that read room geometry could not be installed."
goto failed

:set_up
echo Setting this clone up...
set "PROBLEM=flxgate is installed, but it could not set this clone up."
"%OWN%" -I -m flxgate init @OPTIONS@ || goto failed
echo.
echo It worked. flxgate now checks each commit that you make here.
pause
exit /b 0

:failed
echo.
echo It did not work. %PROBLEM%
echo If you need help, send the text in this window to whoever looks after the repository.
pause
exit /b 1

:try_git
if exist "%PLACE%\bin\git.exe" set "GIT=%PLACE%\bin"
if exist "%PLACE%\cmd\git.exe" set "GIT=%PLACE%\cmd"
exit /b 0

rem A Python counts only if the private copy that it makes works. The Microsoft Store's may put that elsewhere.
:try_python
if defined READY exit /b 0
"%PYTHON%" -I -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || exit /b 0
"%PYTHON%" -I -m venv --clear "%FOLDER%" || exit /b 0
"%OWN%" -I -c "import pip" >nul 2>&1 && set "READY=1"
exit /b 0
