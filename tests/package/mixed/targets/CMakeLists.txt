# Only this folder finds Impel, OpenMP and TBB.
find_package(Impel REQUIRED)
impel_create_target(Settings::threads GLOBAL)
impel_create_target(Settings::narrow HOST OMP DEVICE TBB DISPATCH Force32bit GLOBAL)
impel_create_target(Settings::wide HOST TBB DEVICE OMP DISPATCH Force64bit GLOBAL)
impel_create_target(Local)
