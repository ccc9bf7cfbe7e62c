# The mark from this run is advice. The one that counts comes from the course staff's own run.
check:
  image: debian:12
  timeout: 10 minutes
  script:
    - sh .plagrade/run --packages
    - make check REPORT=junit=junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml
