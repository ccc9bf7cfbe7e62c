# Sets gdb up for one call into a submission. The grader then runs `start-at FUNCTION`.

set confirm off
set breakpoint pending on
set print thread-events off
set print inferior-events off
set startup-with-shell on
unset environment
# The host answers the system calls that its filter traps.
handle SIGSYS nostop noprint pass

define start-at
  break $arg0
  break fault_end
  commands
    silent
    echo \nThe grader ends the call here. `bt` shows how it got here, and `frame N` goes to your code.\n
    backtrace
  end
  echo Stopping at the start of $arg0. Try `next`, `print *data`, `print w[0]@3`, `continue`, `quit`.\n
  run
end
