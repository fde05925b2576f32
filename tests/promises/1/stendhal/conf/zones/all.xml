<zones xmlns="stendhal">
  <zone name="meadow" file="meadow.tmx"><configurator class-name="maps.Shepherd"/></zone>
</zones>
