<?xml version="1.0"?>
<!-- What is reported: vulnerabilities, and the bugs that SpotBugs ranks as scary. -->
<FindBugsFilter>
  <Match><Bug category="SECURITY"/></Match>
  <Match><Not><Rank value="10"/></Not></Match>
</FindBugsFilter>
