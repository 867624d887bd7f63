eval(location.hash);
