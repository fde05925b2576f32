<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="things.png" width="32" height="16"/>
 <tile id="1" type="giant rat">
  <properties>
   <property name="teeth" type="int" value="4"/>
  </properties>
 </tile>
</tileset>
