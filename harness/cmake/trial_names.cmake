set(samestep_trial_names
  memory addresses repeat rollback rejoin presentation workers fp-environment host cpu)
