layer(solve
  TITLE "The solver"
  HEADERS exact loops policy policy_value solve
  NEEDS model
  USES Eigen3::Eigen)
# The loops of these run over a few outcomes, and the vector forms of -O3 only delay them.
set_source_files_properties(certify.cpp fast_mixing.cpp policy_iteration.cpp sparse_mdp.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
