# What preset=quick changes: enough to see every output, too little to conclude anything.
datasets: [manifestos, digits] # The side studies use only the last one.
fractions: [0, 0.1, 0.25, 1]
repeats: 2
study_repeats: 2
rare_repeats: 2
