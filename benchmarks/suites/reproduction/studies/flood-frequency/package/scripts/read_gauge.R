gauge <- read.csv("D:\\Hydro\\upper_valley\\gauge\\annual_maxima.csv", na.strings = "-999")
peaks <- sort(gauge$peak)
