@"%~dp0runtime\python.exe" -I -m logitlab %*
