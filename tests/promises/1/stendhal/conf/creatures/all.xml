<creatures xmlns="stendhal">
  <creature name="vole">
    <type class="beast" subclass="vole" tileid="beast.png:0"/>
    <attributes><atk value="3"/><def value="2"/><hp value="11"/><speed value="0.5"/><size value="1,1"/></attributes>
    <level value="1"/><experience value="5"/><respawn value="900"/>
    <drops><item value="acorn" quantity="[1,2]" probability="50"/></drops>
    <ai><profile name="offensive"/></ai>
  </creature>
</creatures>
